import { it } from "vitest";
import type { SampleName, Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { cannotCheck, EVERY_KIND, fails, passes } from "../builders";

const LIMIT = 256 * 1024;
const annotated = (annotations: unknown, kind: SampleName = "vmwareCluster"): Scenario => ({ [kind]: { annotations } });
const ofBytes = (bytes: number): Props => ({ a: "x".repeat(999), b: "x".repeat(bytes - 1001) });

testRule(
  "annotations",
  {
    valid: [
      ...EVERY_KIND.flatMap((kind) => [
        passes(`none on a ${kind}`, { [kind]: {} }),
        passes(`exactly 256 KiB on a ${kind}`, annotated(ofBytes(LIMIT), kind)),
      ]),
      ...["baremetal.cluster.gke.io/prevent-deletion", "Example.COM/Owner", "a".repeat(63)].map((key) =>
        passes(`key ${key}`, annotated({ [key]: "free text, with spaces!" })),
      ),
      cannotCheck("an unknown value", annotated({ owner: unknown })),
      cannotCheck("unknown annotations", annotated(unknown)),
    ],
    invalid: [
      ...EVERY_KIND.flatMap((kind) => [
        fails(
          `a space in a key on a ${kind}`,
          annotated({ "cost centre": "1" }, kind),
          'annotations["cost centre"]',
          'key "cost centre" is not',
        ),
        fails(
          `one byte too many on a ${kind}`,
          annotated(ofBytes(LIMIT + 1), kind),
          "annotations",
          "262145 bytes, more than 262144",
        ),
      ]),
      ...["a".repeat(64), "a/b/c", "my_org/owner"].map((key) =>
        fails(`key ${key}`, annotated({ [key]: "1" }), `annotations["${key}"]`, `annotation key "${key}"`),
      ),
      fails(
        "too many bytes in fewer characters",
        annotated({ a: "é".repeat(LIMIT / 2) }),
        "annotations",
        "262145 bytes",
      ),
      fails(
        "too many bytes beside an unknown value",
        annotated({ ...ofBytes(LIMIT), c: unknown }),
        "annotations",
        "262145 bytes",
      ),
    ],
  },
  it,
);
