import { fullLabel } from "../../lib/model/naming";
import { defineRule } from "../../lib/rule/rule";
import { located, named } from "../shared/phrases";
import { sharedAddresses } from "../shared/shared-addresses";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "address-conflict",
  summary: "No node, VIP or pool address is held by two clusters of one site.",
  why: "Preflight refuses the second cluster, and Google's remedy is to delete and recreate it. Overlapping pools count too, since both clusters would hand the address out.",
  fix: "Give each cluster its own addresses.",
  level: "mandatory",
  severity: "critical",
  basis: "platform",
  sources: [
    docs.vmware("troubleshooting/on-prem-api"),
    docs.bareMetal("troubleshooting/on-prem-api"),
    pages.vmwareMetalLb,
    docs.bareMetal("how-to/plan-ip-addresses"),
  ],
  example: {
    fails: {
      bareMetalAdminCluster: {},
      bareMetalNodePool: { "nodePoolConfig.nodeConfigs.0.nodeIp": "10.30.1.11" },
      bareMetalCluster: {},
    },
    passes: {
      bareMetalAdminCluster: {},
      bareMetalNodePool: { "nodePoolConfig.nodeConfigs.0.nodeIp": "10.30.2.21" },
      bareMetalCluster: {},
    },
  },

  clash({ later, earlier, sameCluster }, { report }) {
    if (sameCluster) return;
    for (const { ours, theirs } of sharedAddresses(later.held.known, earlier.held.known)) {
      const message = `${named(ours)} ${ours.length > 1 ? "conflict" : "conflicts"} with ${located(theirs)} of ${fullLabel(earlier)}`;
      report(ours[0], message, { related: [...ours, ...theirs] });
    }
  },
});
