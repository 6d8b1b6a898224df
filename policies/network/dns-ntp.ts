import { pages } from "../../lib/google/sources";
import { needsControlPlaneBlock } from "../../lib/model/cluster-facts";
import { defineRule } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { boundsOf } from "../shared/sorted-fields";

export default defineRule({
  id: "dns-ntp",
  summary: "A VMware cluster with static addresses has an NTP server and one to three DNS servers.",
  why: "Nodes with static addresses learn neither from DHCP, and Controlplane V2 and HA admin nodes are always static. A wholly omitted `hostConfig` is left to the server.",
  fix: "List one to three DNS servers and at least one NTP server.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [pages.vmwareUserConfig, pages.vmwareAdminConfig],
  example: {
    fails: { vmwareCluster: { "networkConfig.hostConfig.ntpServers": [] } },
    passes: { vmwareCluster: { "networkConfig.hostConfig.ntpServers": ["ntp.example.com"] } },
  },

  cluster(cluster, { report }) {
    const { hostConfig, dnsServers, ntpServers, workerBlocks } = cluster.network;
    if (!hostConfig.present) return;
    const { entries } = dnsServers;
    const { max } = boundsOf(cluster.network.dnsServers.field);
    if (entries.length > max) {
      report(dnsServers.field, `${entries.length} DNS servers (${list(entries)}) are more than ${max}`, {
        related: entries,
      });
    }
    for (const [what, servers] of [
      ["DNS", dnsServers],
      ["NTP", ntpServers],
    ] as const) {
      if (servers.length === 0 && (workerBlocks.length || needsControlPlaneBlock(cluster))) {
        report(servers.field, `the cluster has static addresses and no ${what} server`);
      }
    }
  },
});
