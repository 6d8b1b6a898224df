import { docs } from "../sources";
import { A_PREPARATION, WITH_GKECTL, type OperationLimit } from "./row";

export const OF_USERS = docs.vmware("how-to/migrate-user-cluster-recommended-features");
export const OF_ADMINS = docs.vmware("how-to/migrate-admin-cluster-recommended-features");

export const GROWS = { "was controlPlaneNodes": 1 };

/** From 1.30, each migration to a recommended feature asks for these. */
export const RECOMMENDED: readonly OperationLimit[] = [
  {
    id: "pool-versions",
    when: { version: ">=1.30.0", "pool behindCluster": true },
    fault: "while {pool} is on another version than the cluster",
    fix: "Upgrade the pool first.",
    doubt: A_PREPARATION,
    at: "pool version",
    source: OF_USERS,
  },
  {
    id: "users-first",
    when: [
      { version: ">=1.30.0", "user enableControlPlaneV2": false },
      { version: ">=1.30.0", "user balancer": ["F5", "Seesaw"] },
    ],
    fault: "while one of its user clusters still has kubeception, integrated F5 or Seesaw",
    fix: "Migrate the user clusters first.",
    doubt: A_PREPARATION,
    source: OF_ADMINS,
  },
];

export const byGkectl: OperationLimit = {
  id: "tool",
  when: { throughProvider: true },
  fault: "which Google's guide makes with gkectl",
  fix: WITH_GKECTL,
  doubt: "the API may accept it too",
};
