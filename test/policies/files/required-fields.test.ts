import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import { bmctl, gkectl, VSPHERE_ADMIN, vsphereOn } from "../../cluster-files/support";
import { blocks, cannotCheck, passes, warns } from "../builders";

const interfaces = (...additionalNodeInterfaces) =>
  gkectl({ multipleNetworkInterfaces: true, "network.additionalNodeInterfaces": additionalNodeInterfaces });

testRule(
  "required-fields",
  {
    valid: [
      passes("the API's clusters", {
        vmwareCluster: {},
        bareMetalCluster: {},
        vmwareNodePool: { "config.replicas": undefined },
      }),
      ...["admin", "user", "hybrid", "standalone"].map((type) => passes(`type ${type}`, bmctl({ "spec.type": type }))),
      passes("a share without a storage class", bmctl({ "spec.storage.lvpShare.storageClassName": undefined })),
      passes("a gkectl user cluster", gkectl()),
      passes(
        "a static admin cluster without a name or a block file",
        gkectl({ ...VSPHERE_ADMIN, name: undefined, "network.ipMode": { type: "static" } }),
      ),
      passes("no IP mode", gkectl({ "network.ipMode": undefined })),
      passes(
        "no cloud services on 1.16",
        gkectl({ ...vsphereOn("1.16"), gkeConnect: undefined, stackdriver: undefined }),
      ),
      passes("an interface on DHCP", interfaces({ networkName: "storage", type: "dhcp" })),
      cannotCheck("a placeholder for the type", bmctl({ "spec.type": unknown })),
    ],
    invalid: [
      ...[
        "spec.loadBalancer.mode",
        "spec.gkeConnect.projectID",
        "spec.clusterOperations.projectID",
        "spec.clusterOperations.location",
        "spec.loadBalancer.ports.controlPlaneLBPort",
        "spec.storage",
        "spec.storage.lvpNodeMounts.path",
        "spec.storage.lvpNodeMounts.storageClassName",
        "spec.storage.lvpShare.path",
      ].map((path) => blocks(`no ${path}`, bmctl({ [path]: undefined }), path, "is required")),
      ...[undefined, "worker"].map((type) => blocks(`type ${type}`, bmctl({ "spec.type": type }), "spec.type", "type")),
      ...[
        "spec.profile",
        "spec.loadBalancer.mode",
        "spec.loadBalancer.type",
        "spec.controlPlane.loadBalancer.mode",
      ].map((path) => blocks(`another ${path}`, bmctl({ [path]: "other" }), path, '"other" is none of')),
      ...["name", "loadBalancer.kind", "gkeConnect.projectID", "network.ipMode.ipBlockFilePath"].map((path) =>
        blocks(`an empty ${path}`, gkectl({ ...vsphereOn("1.28"), [path]: "" }), path, "is required"),
      ),
      ...["name", "cpus", "memoryMB", "replicas"].map((key) =>
        blocks(
          `a pool without ${key}`,
          gkectl({ [`nodePools.0.${key}`]: undefined }),
          `nodePools[0].${key}`,
          "is required",
        ),
      ),
      ...["loadBalancer.kind", "network.ipMode.type", "masterNode.controlPlaneLoadBalancer.mode"].map((path) =>
        blocks(`another ${path}`, gkectl({ [path]: "other" }), path, '"other" is none of'),
      ),
      warns("a kind in another case", gkectl({ "loadBalancer.kind": "F5BigIp" }), "loadBalancer.kind", "Use F5BigIP."),
      warns(
        "no block file on 1.16",
        gkectl({ ...vsphereOn("1.16"), "network.ipMode": { type: "static" } }),
        "network.ipMode.ipBlockFilePath",
        "is required",
      ),
      warns("no stackdriver", gkectl({ stackdriver: undefined }), "stackdriver", "is required"),
      blocks("no vCenter", gkectl({ ...VSPHERE_ADMIN, vCenter: undefined }), "vCenter", "is required"),
      blocks(
        "one key path of two",
        gkectl({ "stackdriver.serviceAccountKeyPath": undefined }),
        "stackdriver.serviceAccountKeyPath",
        "is required",
      ),
      {
        name: "no key path at all, as warnings",
        ...gkectl({
          "stackdriver.serviceAccountKeyPath": undefined,
          "gkeConnect.registerServiceAccountKeyPath": undefined,
        }),
        findings: [{ level: "advisory" }, { level: "advisory" }],
      },
      blocks("no pool", gkectl({ nodePools: [] }), "nodePools", "is required"),
      blocks("no further interface", interfaces(), "network.additionalNodeInterfaces", "is required"),
      blocks(
        "a static interface without a file",
        interfaces({ networkName: "storage", type: "static" }),
        "network.additionalNodeInterfaces[0].ipBlockFilePath",
        "is required",
      ),
    ],
  },
  it,
);
