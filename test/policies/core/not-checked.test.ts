import { it } from "vitest";
import { UNREADABLE } from "../../../lib/model/resource";
import { testRule, unknown, type Input } from "../../../lib/testing";
import {
  changed,
  CLUSTERS,
  fails,
  INGRESS_VIP,
  metalPool,
  metalUser,
  passes,
  podsOf,
  POOL_NODES,
  vmwareAdmin,
  vmwareUser,
} from "../builders-network";

// The tester runs this rule beside cidr-overlap, so the inputs in question are that rule's.
const PODS = podsOf("vmwareCluster");
const ofType = (type: string): Input => ({ ...vmwareUser(), resources: [{ type, props: { name: "other" } }] });

testRule(
  "not-checked",
  {
    valid: [
      ...CLUSTERS.map((kind) => passes(`a ${kind} with plain values`, changed(kind, {}))),
      passes("an unknown that no rule needs", vmwareUser({ description: unknown })),
      passes("an omitted optional block", vmwareUser({ "networkConfig.hostConfig": undefined })),
      ...[
        "google-native:gkeonprem/v1:VmwareClusterIamPolicy",
        "google_gkeonprem_vmware_cluster_iam_member",
        "gcp:storage/bucket:Bucket",
      ].map((type) => passes(type, ofType(type))),
    ],
    invalid: [
      ...CLUSTERS.map((kind) =>
        fails(
          `an unknown range on ${kind}`,
          changed(kind, { [podsOf(kind)]: [unknown] }),
          `${podsOf(kind)}[0]`,
          `not checked by cidr-overlap: ${podsOf(kind)}[0] is unknown until apply`,
        ),
      ),
      fails(
        "an unknown node list of a pool",
        { ...metalUser(), ...metalPool({ [POOL_NODES]: unknown }) },
        POOL_NODES,
        `${POOL_NODES} is unknown`,
      ),
      fails(
        "an unknown parent",
        metalPool({ bareMetalCluster: unknown }),
        "bareMetalCluster",
        "bareMetalCluster is unknown",
      ),
      fails(
        "an unknown block, and not each field in it",
        vmwareUser({ networkConfig: unknown }),
        "networkConfig",
        ": networkConfig is unknown until apply.",
      ),
      fails(
        "an omitted networkConfig",
        vmwareUser({ networkConfig: undefined }),
        "networkConfig",
        "networkConfig is not declared",
      ),
      fails("a masked secret", vmwareUser({ [PODS]: UNREADABLE }), PODS, `${PODS} is an encrypted or masked secret`),
      fails(
        "a malformed value whose syntax rule is off",
        vmwareUser({ [PODS]: ["10.1/16"] }),
        `${PODS}[0]`,
        `${PODS}[0] is malformed`,
      ),
      fails(
        "two unknowns once",
        vmwareUser({ [INGRESS_VIP]: unknown, [PODS]: unknown }),
        INGRESS_VIP,
        `${INGRESS_VIP} is unknown until apply and ${PODS} is unknown`,
      ),
      ...[
        "gcp:gkeonprem/edgeCluster:EdgeCluster",
        "google-native:gkeonprem/v2:VmwareCluster",
        "google_gkeonprem_edge_cluster",
      ].map((type) => fails(type, ofType(type), "", `does not know the type ${type}`)),
      {
        name: "each resource by itself",
        ...vmwareAdmin({ [PODS]: unknown }),
        ...vmwareUser({ [PODS]: unknown }),
        findings: ["vsphere-admin", "vsphere-apps"].map((resource) => ({ resource, path: PODS, level: "advisory" })),
      },
      fails("an unknown, with its own fix", vmwareUser({ [PODS]: unknown }), PODS, "apply. Give plain values"),
      fails("a secret, with the general fix", vmwareUser({ [PODS]: UNREADABLE }), PODS, "secret. Check this by other"),
      fails("no rule's name where none could run", ofType("google_gkeonprem_edge_cluster"), "", /^not checked: /),
    ],
  },
  it,
);
