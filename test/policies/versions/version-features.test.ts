import { it } from "vitest";
import type { SampleName, Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { bgp, cannotCheck, CLUSTERS, F5, fails, onVersion, passes, VMWARE_CLUSTERS } from "../builders";

const V2 = "enableControlPlaneV2";
const ADVANCED = "enableAdvancedCluster";
const DATAPLANE = "dataplaneV2.dataplaneV2Enabled";
const NETWORKING = "dataplaneV2.advancedNetworking";
const SPREAD_OFF = "antiAffinityGroups.aagConfigDisabled";
const RESIZE = "controlPlaneNode.autoResizeConfig.enabled";
const MULTI_NIC = "networkConfig.multipleNetworkInterfacesConfig.enabled";
const RUNTIME = "nodeConfig.containerRuntime";
const KUBECEPTION = { [V2]: undefined, "networkConfig.controlPlaneV2Config": undefined };
const PREVIEW = { [ADVANCED]: true, [SPREAD_OFF]: true };
const user = (version: unknown, changes: Props): Scenario => onVersion("vmwareCluster", version, changes);
const previewPool = (version: string, image: string): Scenario => ({
  ...user(version, PREVIEW),
  vmwareNodePool: { "config.imageType": image },
});

/** A setting, the nearest release that accepts it, the nearest that refuses it, and the finding there. */
type Boundary = [kind: SampleName, changes: Props, accepted: string, refused: string, path: string, message: string];
const BOUNDARIES: Boundary[] = [
  ["vmwareCluster", KUBECEPTION, "1.31.1200", "1.32.0", V2, "is refused from 1.32, and the cluster is on 1.32.0"],
  [
    "vmwareCluster",
    { ...KUBECEPTION, [DATAPLANE]: false },
    "1.30.1200",
    "1.31.0",
    DATAPLANE,
    "V2 off is refused from 1.31, and the cluster is on 1.31.0",
  ],
  [
    "vmwareCluster",
    { ...PREVIEW, [RESIZE]: true },
    "1.33.0",
    "1.32.1100",
    RESIZE,
    "from 1.33, and the cluster is on 1.32.1100",
  ],
  ...VMWARE_CLUSTERS.flatMap((kind): Boundary[] => [
    [
      kind,
      F5,
      "1.31.1200",
      "1.32.0",
      "loadBalancer.f5Config",
      "integrated F5 is refused from 1.32, and the cluster is on 1.32.0",
    ],
    [
      kind,
      { [ADVANCED]: false },
      "1.33.1200",
      "1.34.0",
      ADVANCED,
      "advanced mode off is refused from 1.34, and the cluster is on 1.34.0",
    ],
    [kind, PREVIEW, "1.31.0", "1.30.1200", ADVANCED, "exist from 1.31, and the cluster is on 1.30.1200"],
    [
      kind,
      { [ADVANCED]: true },
      "1.32.0",
      "1.31.1200",
      SPREAD_OFF,
      "anti-affinity is on (the default), which an advanced cluster on 1.31.1200 lacks",
    ],
  ]),
  [
    "vmwareAdminCluster",
    { ...PREVIEW, imageType: "cos_cgv2" },
    "1.32.0",
    "1.31.0",
    "imageType",
    '"cos_cgv2" is not available',
  ],
  [
    "bareMetalAdminCluster",
    bgp(),
    "1.34.0",
    "1.33.1200",
    "loadBalancer.bgpLbConfig",
    "BGP from 1.34, and this one is on 1.33.1200",
  ],
  [
    "bareMetalAdminCluster",
    { [MULTI_NIC]: true },
    "1.34.0",
    "1.33.1200",
    MULTI_NIC,
    "interfaces from 1.34, and this one is on 1.33.1200",
  ],
];

testRule(
  "version-features",
  {
    valid: [
      ...BOUNDARIES.flatMap(([kind, changes, accepted, , path]) => [
        passes(`${path} of a ${kind} on ${accepted}`, onVersion(kind, accepted, changes)),
      ]),
      ...CLUSTERS.map((kind) => passes(`omitted settings on a ${kind}`, { [kind]: {} })),
      passes("advanced networking with Dataplane V2 left to the server", user("1.30.0", { [NETWORKING]: true })),
      passes("resizing on a 1.32 cluster that is not advanced", user("1.32.0", { [RESIZE]: true })),
      passes("an Ubuntu pool on an advanced 1.31 cluster", previewPool("1.31.0", "ubuntu_containerd")),
      passes("a COS pool on an advanced 1.32 cluster", previewPool("1.32.0", "cos")),
      passes(
        "BGP and several interfaces on an old user cluster",
        onVersion("bareMetalCluster", "1.28.0", { ...bgp(), [MULTI_NIC]: true }),
      ),
      passes("containerd", { bareMetalCluster: { [RUNTIME]: "CONTAINERD" } }),
      passes("an unknown version that no setting depends on", user(unknown, {})),
      cannotCheck("kubeception on an unknown version", user(unknown, KUBECEPTION)),
      cannotCheck("an unknown flag", user("1.34.0", { [ADVANCED]: unknown })),
      cannotCheck("an unknown runtime", { bareMetalCluster: { [RUNTIME]: unknown } }),
      passes("kubeception without a control plane IP block", user("1.29.0", { ...KUBECEPTION, [V2]: false })),
    ],
    invalid: [
      ...BOUNDARIES.map(([kind, changes, , refused, path, message]) =>
        fails(`${path} of a ${kind} on ${refused}`, onVersion(kind, refused, changes), path, message),
      ),
      fails(
        "Controlplane V2 without Dataplane V2",
        user("1.30.0", { [DATAPLANE]: false }),
        V2,
        `needs Dataplane V2, but ${DATAPLANE} is false`,
      ),
      fails(
        "advanced networking without Dataplane V2",
        user("1.30.0", { ...KUBECEPTION, [DATAPLANE]: false, [NETWORKING]: true }),
        NETWORKING,
        "advanced networking needs Dataplane V2",
      ),
      fails(
        "advanced mode with kubeception",
        user("1.31.0", { ...KUBECEPTION, ...PREVIEW }),
        ADVANCED,
        `needs Controlplane V2, but ${V2} is false (the default)`,
      ),
      fails(
        "a control plane block with kubeception",
        user("1.31.0", { [V2]: false }),
        "networkConfig.controlPlaneV2Config.controlPlaneIpBlock",
        "IP block needs Controlplane V2",
      ),
      fails(
        "kubeception once, whatever depends on it",
        user("1.35.0", { [V2]: false, [ADVANCED]: true }),
        V2,
        "is refused from 1.32",
      ),
      fails(
        "resizing on an advanced 1.31 cluster",
        user("1.31.0", { ...PREVIEW, [RESIZE]: true }),
        RESIZE,
        "the cluster is on 1.31.0",
      ),
      fails(
        "a COS pool on an advanced 1.31 cluster",
        previewPool("1.31.0", "cos"),
        "config.imageType",
        '"cos" is not available: user cluster "vsphere-apps" is advanced and on 1.31',
      ),
      fails("Docker", { bareMetalCluster: { [RUNTIME]: "DOCKER" } }, RUNTIME, '"DOCKER" is not supported'),
    ],
  },
  it,
);
