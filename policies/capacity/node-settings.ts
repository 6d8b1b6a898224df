import { docs, pages } from "../../lib/google/sources";
import type { NodePool } from "../../lib/model/node-pool";
import { defineRule, type Report } from "../../lib/rule/rule";
import { count, list } from "../../lib/util/words";
import { checkValues } from "../shared/apply-rows";
import { bmctlSpec } from "../shared/cluster-file-fields";

export default defineRule({
  id: "node-settings",
  summary: "Node settings have values that the platform supports.",
  finds: [
    "More than one vSphere host group on a pool.",
    "A bare metal operating system other than `LINUX`.",
    "A negative kubelet registry pull rate or burst.",
    "In a bmctl file: more than 15 nodes or half a pool upgraded at once, more with `minimumAvailableNodes` than the pool has, or a first rootless user id outside 1000 to 57000.",
  ],
  why: "The providers accept these. The API refuses the first two, and a negative rate makes update jobs fail.",
  fix: "Use a supported value, or leave the field out.",
  level: "mandatory",
  severity: "medium",
  basis: "platform",
  sources: [pages.vmwareUserConfig, docs.api("bareMetalClusters"), docs.bareMetal("how-to/update-clusters")],
  example: {
    fails: { bareMetalNodePool: { "nodePoolConfig.operatingSystem": "UBUNTU" } },
    passes: { bareMetalNodePool: { "nodePoolConfig.operatingSystem": "LINUX" } },
  },

  resource(model, { report }) {
    const { nodeGroups, dialect } = model;
    checkValues(model, "node-settings", report);
    for (const { operatingSystem } of nodeGroups) {
      if (!["LINUX", "OPERATING_SYSTEM_UNSPECIFIED", undefined].includes(operatingSystem.known)) {
        report(
          operatingSystem,
          `operating system ${operatingSystem} does not exist in this ${dialect.isOwnFormat ? "file" : "API"}`,
          {
            fix: `Use ${String(operatingSystem.spell("LINUX"))}.`,
            edits: [{ field: operatingSystem, value: "LINUX" }],
          },
        );
      }
    }
  },

  pool(pool, { report }) {
    checkParallelUpgrade(pool, report);
    const { field, entries } = pool.hostGroups;
    if (entries.length > 1) {
      const fix = "Make one pool for each host group.";
      report(field, `the pool has ${entries.length} host groups (${list(entries)}), and may have 1`, {
        fix,
        related: entries,
      });
    }
  },
});

function checkParallelUpgrade(pool: NodePool, report: Report): void {
  const parallel = bmctlSpec(pool).at("upgradeStrategy.parallelUpgrade");
  const size = parallel.present ? pool.nodes.length : undefined;
  if (size === undefined) return;
  const [concurrent, available] = [parallel.integer("concurrentNodes", 1), parallel.integer("minimumAvailableNodes")];
  const most = Math.max(1, Math.floor(size / 2));
  const nodes = count(size, "node");
  // The field table has the bounds that hold for a pool of any size.
  if (concurrent.known === undefined || concurrent.known > 15) return;
  if (concurrent.known > most)
    report(concurrent, `a pool of ${nodes} may upgrade ${most} at once, not ${concurrent.known}`, {
      fix: `Use at most ${most}.`,
    });
  else if (available.known && concurrent.known + available.known > size)
    report(
      available,
      `${available.known} available and ${concurrent.known} being upgraded are more than the pool's ${nodes}`,
      { fix: "Lower one of them.", related: [concurrent] },
    );
}
