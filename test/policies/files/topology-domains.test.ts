import { it } from "vitest";
import { testRule } from "../../../lib/testing";
import { DOMAINS, gkectl, ipBlock, vsphereOn } from "../../cluster-files/support";
import { blocks, passes, warns } from "../builders";

const MASTER = "masterNode.topologyDomains";
const domains = (changes = {}) => gkectl({ ...DOMAINS, ...changes });
const THREE = { [MASTER]: ["a", "b", "c"], enableAdvancedCluster: true };

testRule(
  "topology-domains",
  {
    valid: [
      ...[undefined, [], [""]].map((none) =>
        passes(`${JSON.stringify(none)} as domains`, gkectl({ [MASTER]: none, "nodePools.0.topologyDomains": none })),
      ),
      passes("one domain each", domains({ "nodePools.0.topologyDomains": ["a"] })),
      passes("a text for the list", domains({ [MASTER]: "a" })),
      passes("three domains on 1.32", domains({ ...THREE, ...vsphereOn("1.32") })),
      passes("advanced mode by default on 1.32", domains(vsphereOn("1.32"))),
    ],
    invalid: [
      blocks(
        "advanced mode left out on 1.31",
        domains(vsphereOn("1.31")),
        "enableAdvancedCluster",
        "need advanced mode",
      ),
      blocks(
        "advanced mode off",
        domains({ enableAdvancedCluster: false }),
        "enableAdvancedCluster",
        "need advanced mode",
      ),
      blocks("MetalLB", domains({ "loadBalancer.kind": "MetalLB" }), "loadBalancer.kind", "Use ManualLB."),
      blocks(
        "several interfaces",
        domains({ multipleNetworkInterfaces: true }),
        "multipleNetworkInterfaces",
        "exclude",
      ),
      ...[
        ["a", "b"],
        ["a", "b", "b"],
        ["a", "b", "c", "d"],
      ].map((names) => blocks(names.join(), domains({ [MASTER]: names }), MASTER, "three different ones")),
      blocks("three domains on 1.31", domains({ ...THREE, ...vsphereOn("1.31") }), MASTER, "from 1.32"),
      blocks(
        "two for a pool",
        domains({ "nodePools.0.topologyDomains": ["a", "b"] }),
        "nodePools[0].topologyDomains",
        "may have 1",
      ),
      warns("the CSI driver", domains({ storage: undefined }), "storage.vSphereCSIDisabled", "Set it to true."),
      warns(
        "anti-affinity",
        domains({ antiAffinityGroups: undefined }),
        "antiAffinityGroups.enabled",
        "Set it to false.",
      ),
      ...Object.entries({
        vCenter: { datastore: "ssd-1" },
        "network.hostConfig": { dnsServers: ["10.20.0.2"] },
        "network.vCenter.networkName": "vlan-2",
        "network.controlPlaneIPBlock": ipBlock("10.20.2", 31),
        preparedSecrets: { namespace: "gke-onprem-secrets-a" },
      }).map(([path, value]) => warns(path, domains({ [path]: value }), path, "set elsewhere")),
    ],
  },
  it,
);
