import type { PairCondition, Path } from "../condition";
import { docs } from "../sources";
import { A_PREPARATION, WITH_GKECTL, type OperationLimit } from "./row";

export const OF_USERS = docs.vmware("how-to/migrate-user-cluster-recommended-features");
export const OF_ADMINS = docs.vmware("how-to/migrate-admin-cluster-recommended-features");

/** A control plane grows in a migration or a conversion, which an old inventory entry or an unknown version can hide. */
export const GROWTH: { when: PairCondition; size: Path[]; addresses: Path[] } = {
  when: (it, was) => was.controlPlaneNodes === 1 && (it.controlPlaneNodes ?? 0) > 1,
  size: ["adminMaster.replicas", "masterNode.replicas", "network.controlPlaneIPBlock.ips"],
  addresses: ["loadBalancer.vips.controlPlaneVIP", "loadBalancer.manualLB"],
};

/** From 1.30, each migration to a recommended feature asks for these. */
export const RECOMMENDED: readonly OperationLimit[] = [
  {
    id: "pool-versions",
    withPool: (it, pool) => it.isOn(">=1.30.0") && pool.isHeld,
    fault: "while {pool} is on another version than the cluster",
    fix: "Upgrade the pool first.",
    doubt: A_PREPARATION,
    at: { pool: "version" },
    source: OF_USERS,
  },
  {
    id: "users-first",
    withUser: [
      (it, user) => it.isOn(">=1.30.0") && user.is("enableControlPlaneV2", false),
      (it, user) => it.isOn(">=1.30.0") && (user.balancer === "F5" || user.balancer === "Seesaw"),
    ],
    fault: "while one of its user clusters still has kubeception, integrated F5 or Seesaw",
    fix: "Migrate the user clusters first.",
    doubt: A_PREPARATION,
    source: OF_ADMINS,
  },
];

export const byGkectl: OperationLimit = {
  id: "tool",
  onChange: (it) => it.throughProvider,
  fault: "which Google's guide makes with gkectl",
  fix: WITH_GKECTL,
  doubt: "the API may accept it too",
};
