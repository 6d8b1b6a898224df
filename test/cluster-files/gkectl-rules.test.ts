import { it } from "vitest";
import { testRule } from "../../lib/testing";
import { blocks, cannotCheck, passes, warns } from "../policies/builders";
import {
  bundleOf,
  controlPlaneHosts,
  DOMAINS,
  gkectl,
  ipBlock,
  KUBECEPTION,
  SEESAW,
  seesawAdmin,
  VSPHERE_ADMIN,
  vsphereOn,
} from "./support";

// What the rules of all inputs do in a gkectl file.

const VIP = "loadBalancer.vips.controlPlaneVIP";
const MODE = "masterNode.controlPlaneLoadBalancer.mode";
const STRAY = { [VIP]: "10.20.3.10" };
const MANUAL = { "loadBalancer.kind": "ManualLB" };
const PREVIEW = { enableAdvancedCluster: true, ...vsphereOn("1.31") };
const site = (admin, user) => ({ gkectlCluster: [{ ...VSPHERE_ADMIN, ...admin }, user] });
const change = (before, after) => ({ before: gkectl(before), ...gkectl(after) });
const hosting = (replicas, addresses) =>
  site(
    {
      ...bundleOf("1.29"),
      adminMaster: { replicas },
      "network.ipMode": { type: "static", ipBlockFilePath: "own" },
      blockFiles: { own: { blocks: [ipBlock("10.20.1", ...Array.from({ length: addresses }, (_, at) => 21 + at))] } },
    },
    KUBECEPTION,
  );
const PLACEMENT = {
  vCenter: { datacenter: "dc-2", cluster: "edge", datastore: "ssd-2" },
  "network.vCenter.networkName": "vlan-2",
};

testRule(
  "anti-affinity",
  {
    valid: [passes("the default", gkectl()), passes("topology domains", gkectl(DOMAINS))],
    invalid: [
      blocks(
        "false",
        gkectl({ "antiAffinityGroups.enabled": false }),
        "antiAffinityGroups.enabled",
        /false turns.*Set it to true/,
      ),
    ],
  },
  it,
);

testRule(
  "names",
  {
    valid: [passes("a long admin name", gkectl({ ...VSPHERE_ADMIN, name: "a".repeat(34) }))],
    invalid: [blocks("a digit first", gkectl({ name: "1-apps" }), "name", "a letter first")],
  },
  it,
);

testRule(
  "control-plane-replicas",
  {
    valid: [
      passes("marked entries", gkectl(DOMAINS)),
      cannotCheck(
        "a missing file that may mark them",
        gkectl({ ...DOMAINS, "masterNode.topologyDomains": undefined, blockFiles: {} }),
      ),
    ],
    invalid: [
      blocks(
        "two marked entries",
        gkectl({ ...DOMAINS, "blockFiles.domains.blocks.0.ips": controlPlaneHosts(11, 12) }),
        "blocks[0].ips",
        "isControlPlane",
      ),
      blocks("the default of one", gkectl({ masterNode: undefined }), "masterNode.replicas", "needs 3"),
    ],
  },
  it,
);

testRule(
  "vip-subnet",
  {
    valid: [passes("a manual balancer on 1.31", gkectl({ ...STRAY, ...MANUAL, ...vsphereOn("1.31") }))],
    invalid: [
      blocks("MetalLB", gkectl(STRAY), VIP, "outside"),
      warns("a manual control plane", gkectl({ ...STRAY, [MODE]: "manual" }), VIP, "outside"),
      warns("topology domains", gkectl({ ...DOMAINS, ...STRAY }), VIP, "outside"),
      blocks(
        "a bundled control plane",
        gkectl({ ...STRAY, ...MANUAL, ...vsphereOn("1.32"), [MODE]: "bundled" }),
        VIP,
        "outside",
      ),
    ],
  },
  it,
);

testRule(
  "load-balancer-mode",
  {
    valid: [passes("DHCP with topology domains", gkectl(DOMAINS)), passes("Seesaw", gkectl(SEESAW))],
    invalid: [
      blocks(
        "DHCP by default",
        gkectl({ ...MANUAL, "network.ipMode": undefined }),
        "network.ipMode.type",
        "DHCP is on",
      ),
    ],
  },
  it,
);

testRule(
  "load-balancer-ports",
  {
    valid: [
      passes("Controlplane V2 without ports", gkectl(MANUAL)),
      passes("kubeception on 1.16", gkectl({ ...KUBECEPTION, ...MANUAL, ...vsphereOn("1.16") })),
    ],
    invalid: [
      warns(
        "a port of 0",
        gkectl({
          ...KUBECEPTION,
          ...MANUAL,
          "loadBalancer.manualLB": {
            ingressHTTPNodePort: 30080,
            ingressHTTPSNodePort: 30443,
            controlPlaneNodePort: 30001,
            konnectivityServerNodePort: 0,
          },
        }),
        "loadBalancer.manualLB.konnectivityServerNodePort",
        "needs this node port",
      ),
    ],
  },
  it,
);

testRule(
  "dns-ntp",
  {
    valid: [
      passes(
        "an old block file's servers",
        gkectl({
          "network.hostConfig": undefined,
          "network.ipMode.ipBlockFilePath": "old",
          "blockFiles.old": {
            hostconfig: { dns: "10.20.0.2", tod: "ntp.example.com" },
            blocks: [ipBlock("10.20.2", 21)],
          },
        }),
      ),
    ],
    invalid: [
      {
        name: "no hostConfig",
        ...gkectl({ "network.hostConfig": undefined }),
        findings: [{ path: "network.hostConfig.dnsServers" }, { path: "network.hostConfig.ntpServers" }],
      },
    ],
  },
  it,
);

testRule(
  "static-ip-capacity",
  {
    valid: [passes("a spare on an HA admin cluster", hosting(3, 4)), passes("a spare on another", hosting(1, 7))],
    invalid: [
      blocks("no spare", hosting(3, 3), "blocks", "needs 4"),
      warns("too few for its own nodes", hosting(1, 6), "blocks", "needs 7"),
    ],
  },
  it,
);

testRule(
  "vcenter",
  {
    valid: [
      passes("a whole placement", gkectl(PLACEMENT)),
      passes("an empty policy", gkectl({ "nodePools.0.vsphere": { datastore: "ssd-1", storagePolicyName: "" } })),
      passes("a path for the CA", gkectl({ "vCenter.caCertPath": "ca.pem" })),
      passes("the admin's server", site({}, { ...KUBECEPTION, "vCenter.address": "10.20.0.9" })),
    ],
    invalid: [
      blocks(
        "both on a pool",
        gkectl({ "nodePools.0.vsphere": { datastore: "ssd-1", storagePolicyName: "gold" } }),
        "nodePools[0].vsphere.storagePolicyName",
        "beside datastore",
      ),
      blocks(
        "no network",
        gkectl({ vCenter: PLACEMENT.vCenter }),
        "network.vCenter.networkName",
        "vCenter.datacenter is set",
      ),
      blocks(
        "another server alone",
        site({}, { "vCenter.address": "10.20.0.8" }),
        "vCenter.datacenter",
        "vCenter.address is set",
      ),
      blocks(
        "another registry under kubeception",
        site(
          { "privateRegistry.address": "a.example.com" },
          { ...KUBECEPTION, "privateRegistry.address": "b.example.com" },
        ),
        "privateRegistry.address",
        "needs Controlplane V2",
      ),
      warns(
        "a data disk",
        gkectl({ ...VSPHERE_ADMIN, "vCenter.dataDisk": "admin.vmdk" }),
        "vCenter.dataDisk",
        "no data disk",
      ),
    ],
  },
  it,
);

testRule(
  "cidr-overlap",
  {
    valid: [
      passes(
        "a vCenter that it does not use",
        site(
          { "vCenter.address": "10.96.0.9", "network.serviceCIDR": "10.97.0.0/24" },
          { "vCenter.address": "10.20.0.8" },
        ),
      ),
    ],
    invalid: [
      {
        name: "the inherited vCenter",
        ...site({ "vCenter.address": "10.96.0.9", "network.serviceCIDR": "10.97.0.0/24" }, {}),
        findings: ["10.96.0.9"],
      },
      blocks(
        "the default pod range",
        gkectl({ "network.podCIDR": undefined, "vCenter.address": "192.168.0.9" }),
        "network.podCIDR",
        "192.168.0.0/16",
      ),
    ],
  },
  it,
);

testRule(
  "address-unique",
  {
    valid: [passes("Seesaw", gkectl(SEESAW))],
    invalid: [
      {
        name: "a master IP of a node",
        ...gkectl({ ...SEESAW, "loadBalancer.seesaw.masterIP": "10.20.2.21" }),
        findings: ["10.20.2.21"],
      },
    ],
  },
  it,
);

testRule(
  "admin-cluster-match",
  {
    valid: [
      passes("mixed kinds", site({}, MANUAL)),
      passes(
        "a registry on both",
        site({ "privateRegistry.address": "a.example.com" }, { "privateRegistry.address": "b.example.com" }),
      ),
      passes("the migration to advanced", site({ enableAdvancedCluster: true }, { enableAdvancedCluster: false })),
    ],
    invalid: [
      warns(
        "a registry of its own alone",
        site({}, { "privateRegistry.address": "b.example.com" }),
        "privateRegistry.address",
        "has none",
      ),
      warns(
        "another project",
        { ...site({}, { "gkeConnect.projectID": "other" }), fleet: { admins: { "vsphere-admin": ["*"] } } },
        "gkeConnect.projectID",
        "acme-fleet",
      ),
    ],
  },
  it,
);

testRule(
  "image-type",
  {
    valid: [passes("no type", site({}, {}))],
    invalid: [
      blocks(
        "a removed one",
        gkectl({ "nodePools.0.osImageType": "cos" }),
        "nodePools[0].osImageType",
        "Use cos_cgv2.",
      ),
    ],
  },
  it,
);

testRule(
  "version-features",
  {
    valid: [
      passes("Seesaw on 1.31", gkectl({ ...seesawAdmin(), ...bundleOf("1.31") })),
      passes("a mode on 1.32", gkectl({ ...vsphereOn("1.32"), [MODE]: "bundled" })),
      passes("an empty mode on 1.31", gkectl({ ...vsphereOn("1.31"), [MODE]: "" })),
    ],
    invalid: [
      blocks(
        "Seesaw on 1.32",
        gkectl({ ...seesawAdmin(), ...bundleOf("1.32") }),
        "loadBalancer.kind",
        "refused from 1.32",
      ),
      blocks("a mode on 1.31", gkectl({ ...vsphereOn("1.31"), [MODE]: "bundled" }), MODE, "from 1.32"),
      blocks("Dataplane V2 left out", gkectl({ enableDataplaneV2: undefined }), "enableDataplaneV2", "default"),
      blocks("anti-affinity in the preview", gkectl(PREVIEW), "antiAffinityGroups.enabled", "Set it to false"),
      warns(
        "an admin's unstated anti-affinity there",
        gkectl({ ...VSPHERE_ADMIN, ...bundleOf("1.31"), enableAdvancedCluster: true }),
        "antiAffinityGroups.enabled",
        "no default",
      ),
    ],
  },
  it,
);

testRule(
  "version-deprecations",
  {
    valid: [
      passes("a long admin name", gkectl({ ...VSPHERE_ADMIN, name: "a".repeat(34) })),
      passes("a user cluster's Seesaw on 1.29", gkectl(SEESAW)),
      passes("one replica on 1.31", gkectl({ ...vsphereOn("1.31"), "masterNode.replicas": 1 })),
    ],
    invalid: [
      warns(
        "one replica on 1.32",
        gkectl({ ...vsphereOn("1.32"), "masterNode.replicas": 1 }),
        "masterNode.replicas",
        "refused for a new",
      ),
      {
        name: "Seesaw on 1.30",
        ...gkectl({ ...SEESAW, ...vsphereOn("1.30") }),
        findings: ["Seesaw is refused", "kubeception"],
      },
    ],
  },
  it,
);

testRule(
  "new-cluster",
  {
    valid: [
      passes("an admin cluster before 1.28", { ...gkectl({ ...VSPHERE_ADMIN, ...bundleOf("1.16") }), fate: "created" }),
    ],
    invalid: [
      blocks(
        "Seesaw on a new admin cluster",
        { ...gkectl({ ...seesawAdmin(), "adminMaster.replicas": 3 }), fate: "created" },
        "loadBalancer.kind",
        "Seesaw is refused",
      ),
    ],
  },
  it,
);

testRule(
  "upgrade-path",
  {
    valid: [
      passes("an admin upgrade", change({ ...VSPHERE_ADMIN, ...bundleOf("1.34") }, VSPHERE_ADMIN)),
      passes("1.32 to 1.33", change(vsphereOn("1.32"), vsphereOn("1.33"))),
    ],
    invalid: [
      blocks("two minors", change({ ...VSPHERE_ADMIN, ...bundleOf("1.33") }, VSPHERE_ADMIN), "bundlePath", "1.33"),
    ],
  },
  it,
);

testRule(
  "immutable-fields",
  {
    valid: [
      passes(
        "Seesaw to MetalLB",
        change(SEESAW, { ...SEESAW, "loadBalancer.kind": "MetalLB", "loadBalancer.seesaw.vrid": 0 }),
      ),
      passes(
        "an admin cluster made HA",
        change({ ...VSPHERE_ADMIN, "adminMaster.replicas": 1, [VIP]: "10.20.1.9" }, VSPHERE_ADMIN),
      ),
    ],
    invalid: [
      ...Object.entries({
        "network.podCIDR": "192.168.0.0/17",
        "stackdriver.projectID": "other",
        "gkeConnect.location": "us-west1",
        "loadBalancer.seesaw.vrid": 21,
        "loadBalancer.seesaw.masterIP": "10.20.2.8",
      }).map(([path, value]) =>
        blocks(`another ${path}`, change(SEESAW, { ...SEESAW, [path]: value }), path, "cannot change"),
      ),
      blocks(
        "another domain",
        change(DOMAINS, { ...DOMAINS, "masterNode.topologyDomains": ["rack-b"] }),
        "masterNode.topologyDomains",
        "cannot change",
      ),
      blocks(
        "another storage policy",
        change({ "vCenter.storagePolicyName": "a" }, { "vCenter.storagePolicyName": "b" }),
        "vCenter.storagePolicyName",
        "cannot change",
      ),
    ],
  },
  it,
);

testRule(
  "version-features",
  {
    valid: [
      passes(
        "an advanced admin cluster over a plain user cluster",
        site(
          { ...bundleOf("1.32"), enableAdvancedCluster: true },
          { ...vsphereOn("1.32"), enableAdvancedCluster: false },
        ),
      ),
      passes(
        "a host group on 1.32.200",
        gkectl({
          gkeOnPremVersion: "1.32.200-gke.1",
          enableAdvancedCluster: true,
          "nodePools.0.vsphere.hostgroups": ["a"],
        }),
      ),
    ],
    invalid: [
      blocks(
        "advanced below one that is not",
        site(
          { ...bundleOf("1.32"), enableAdvancedCluster: false },
          { ...vsphereOn("1.32"), enableAdvancedCluster: true },
        ),
        "enableAdvancedCluster",
        "is advanced, but",
      ),
      blocks(
        "a host group on 1.32.100",
        gkectl({
          gkeOnPremVersion: "1.32.100-gke.1",
          enableAdvancedCluster: true,
          "nodePools.0.vsphere.hostgroups": ["a"],
        }),
        "nodePools[0].vsphere.hostgroups",
        "from 1.32.200",
      ),
    ],
  },
  it,
);
