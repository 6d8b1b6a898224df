import { it } from "vitest";
import type { SampleName } from "../../../lib/rule/example";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { blocks, cannotCheck, NODE_POOLS, passes, update, USER_CLUSTERS } from "../builders";

const KEY = "baremetal.cluster.gke.io/prevent-deletion";
const PATH = `annotations["${KEY}"]`;
const annotated = (value: unknown) => ({ annotations: { team: "true", [KEY]: value } });
const destroyed = (kind: SampleName, changes: Props): Input => ({ [kind]: changes, fate: "destroyed" });
const replaced = (before: Props, after: Props) => ({ ...update("bareMetalCluster", before, after), replacedBy: [] });

testRule(
  "deletion-protection",
  {
    valid: [
      passes("a cluster without protection", destroyed("bareMetalCluster", {})),
      passes("a protection that is lifted", destroyed("bareMetalCluster", annotated("false"))),
      passes("a protected cluster that stays", update("bareMetalCluster", annotated("true"), annotated("true"))),
      passes("a protected cluster that is forgotten", { bareMetalCluster: annotated("true"), fate: "forgotten" }),
      passes("a protection that only the replacement has", replaced({}, annotated("true"))),
      passes("an admin cluster, which is never deleted", destroyed("bareMetalAdminCluster", annotated("true"))),
      passes("the annotation on VMware", destroyed("vmwareCluster", annotated("true"))),
      passes("the annotation on a pool", destroyed("bareMetalNodePool", annotated("true"))),
      passes("a policy that allows it", destroyed("vmwareCluster", { deletionPolicy: "DELETE" })),
      cannotCheck("an unknown annotation", destroyed("bareMetalCluster", annotated(unknown))),
    ],
    invalid: [
      blocks(
        "a protected cluster that is destroyed",
        destroyed("bareMetalCluster", annotated("true")),
        PATH,
        "would be destroyed, which Google refuses",
      ),
      blocks(
        "a replacement that lifts the protection too late",
        replaced(annotated("true"), {}),
        PATH,
        "would be replaced, which Google refuses",
      ),
      ...[...USER_CLUSTERS, ...NODE_POOLS].map((kind) =>
        blocks(
          `a ${kind} under PREVENT`,
          destroyed(kind, { deletionPolicy: "PREVENT" }),
          "deletionPolicy",
          "the provider refuses",
        ),
      ),
    ],
  },
  it,
);
