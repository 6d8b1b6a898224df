import { it } from "vitest";
import { sample, testRule, unknown, type Input } from "../../../lib/testing";
import { typeOf } from "../../../lib/testing/scenario";
import { BARE_METAL_MANUAL, cannotCheck, F5, fails, passes, USER_CLUSTERS, VMWARE_MANUAL } from "../builders";

const BY_NUMBER = { adminClusterMembership: "projects/123456789/locations/global/memberships/admin" };
const underProvider = (defaultProject: string): Input => ({
  resources: [
    { type: typeOf("vmwareCluster"), props: sample("vmwareCluster", { project: undefined }), defaultProject },
  ],
});

testRule(
  "admin-cluster-match",
  {
    valid: [
      ...USER_CLUSTERS.flatMap((kind) => [
        passes(`a ${kind} in the fleet project`, { [kind]: {} }),
        passes(`a ${kind} without a project`, { [kind]: { project: undefined } }),
        passes(`a ${kind} whose project is a number`, { [kind]: { project: "123456789" } }),
        passes(`a ${kind} whose membership has a number`, { [kind]: BY_NUMBER }),
        cannotCheck(`a ${kind} in an unknown project`, { [kind]: { project: unknown } }),
      ]),
      passes("the fleet project as the provider's", underProvider("acme-fleet")),
      passes("MetalLB on both", { vmwareAdminCluster: {}, vmwareCluster: {} }),
      passes("manual mode on both", { vmwareAdminCluster: VMWARE_MANUAL, vmwareCluster: VMWARE_MANUAL }),
      passes("an admin cluster without a mode, as with Seesaw", {
        vmwareAdminCluster: { "loadBalancer.metalLbConfig": undefined },
        vmwareCluster: {},
      }),
      passes("mixed modes on bare metal", { bareMetalAdminCluster: BARE_METAL_MANUAL, bareMetalCluster: {} }),
      cannotCheck("an unknown load balancer", { vmwareAdminCluster: { loadBalancer: unknown }, vmwareCluster: {} }),
    ],
    invalid: [
      ...USER_CLUSTERS.map((kind) =>
        fails(
          `a ${kind} in another project`,
          { [kind]: { project: "acme-apps" } },
          "project",
          /in project "acme-apps", but .* is in "acme-fleet"/,
        ),
      ),
      fails("another project as the provider's", underProvider("acme-apps"), "project", 'in project "acme-apps"'),
      fails(
        "manual mode under MetalLB",
        { vmwareAdminCluster: {}, vmwareCluster: VMWARE_MANUAL },
        "loadBalancer.manualLbConfig",
        'uses manual load balancing, but admin cluster "vsphere-admin" uses MetalLB',
      ),
      fails(
        "MetalLB under F5",
        { vmwareAdminCluster: F5, vmwareCluster: {} },
        "loadBalancer.metalLbConfig",
        /uses MetalLB .* uses F5/,
      ),
    ],
  },
  it,
);
