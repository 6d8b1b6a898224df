import { docs } from "../sources";
import { byGkectl, OF_USERS, RECOMMENDED } from "./migration-limits";
import { A_PREPARATION, CLUSTERS, UPGRADE_FIRST, type Operation } from "./row";

export const networkMigrations: readonly Operation[] = [
  {
    id: "dataplane-v2",
    name: "Migration to Dataplane V2",
    how: "As an update on 1.30, or in the upgrade to 1.31.",
    does: "migrates the cluster to Dataplane V2",
    platform: "vmware",
    kinds: ["user"],
    onChange: (it, was) =>
      was.is("dataplaneV2.dataplaneV2Enabled", false) && it.is("dataplaneV2.dataplaneV2Enabled", true),
    at: "dataplaneV2.dataplaneV2Enabled",
    limits: [
      {
        rule: "immutable-fields",
        onChange: (it) => it.isOn("<1.30.0"),
        fault: "which cannot be turned on before 1.30",
        fix: UPGRADE_FIRST,
        onlyOfFiles: true,
      },
      ...RECOMMENDED,
    ],
    source: OF_USERS,
  },
  {
    id: "f5-to-manual",
    name: "Migration from integrated F5",
    how: "To a manual load balancer, from 1.29, with gkectl.",
    does: "migrates from integrated F5 to manual load balancing",
    platform: "vmware",
    kinds: CLUSTERS,
    onChange: (it, was) => was.balancer === "F5" && it.balancer === "manual",
    at: "loadBalancer",
    mayChange: [{ paths: ["loadBalancer.kind", "loadBalancer.f5BigIP", "loadBalancer.manualLB"] }],
    limits: [
      {
        id: "manual",
        rule: "immutable-fields",
        onChange: (it) => it.isOn("<1.29.0"),
        fault: "which exists from 1.29",
        fix: UPGRADE_FIRST,
        onlyOfFiles: true,
      },
      {
        id: "admin-first",
        withAdmin: (it, admin) => it.isOn(">=1.29.0") && admin.isOn("<1.29.0"),
        fault: "while its admin cluster is not yet on 1.29",
        fix: "Upgrade the admin cluster first.",
        doubt: A_PREPARATION,
        source: docs.vmware("how-to/migrate-f5-manual"),
      },
      byGkectl,
      ...RECOMMENDED,
    ],
    source: OF_USERS,
  },
  {
    id: "seesaw-to-metallb",
    name: "Migration from Seesaw",
    how: "To MetalLB, with gkectl. A user cluster first enables a pool for it.",
    does: "migrates from Seesaw to MetalLB",
    platform: "vmware",
    kinds: CLUSTERS,
    onChange: (it, was) => was.balancer === "Seesaw" && it.balancer === "MetalLB",
    at: "loadBalancer",
    mayChange: [
      { paths: ["loadBalancer.kind", "loadBalancer.seesaw"] },
      { paths: ["network.hostConfig"], when: (it) => it.lacks("networkConfig.hostConfig.dnsServers") },
      { paths: ["loadBalancer.vips"], doubt: "the guide says only that the VIPs can stay" },
    ],
    limits: [
      ...RECOMMENDED,
      {
        id: "pool-first",
        withPool: (_, pool) =>
          pool.is("config.enableLoadBalancer", true) && pool.was?.is("config.enableLoadBalancer", false),
        fault: "and enables {pool} for it in the same step",
        fix: "Enable the pool in an update of its own first.",
        doubt: A_PREPARATION,
        at: { pool: "config.enableLoadBalancer" },
      },
    ],
    source: OF_USERS,
  },
];
