import { defineRule } from "../../lib/rule/rule";
import { duplicates } from "../../lib/util/objects";
import { keyFault, valueFault } from "../shared/kubernetes-names";
import { docs } from "../../lib/google/sources";

export default defineRule({
  id: "taint-syntax",
  summary: "Taint keys and values are ones that Kubernetes accepts, and no taint is given twice.",
  why: "Kubernetes refuses the node. A value may be empty, and a key may repeat with another effect.",
  fix: "Write the key and value as you would a Kubernetes label.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [
    docs.kubernetes("scheduling-eviction/taint-and-toleration"),
    docs.kubernetes("overview/working-with-objects/labels"),
  ],
  example: {
    fails: { vmwareNodePool: { "config.taints": [{ key: "gpu only", effect: "NO_EXECUTE" }] } },
    passes: { vmwareNodePool: { "config.taints": [{ key: "example.com/gpu-only", effect: "NO_EXECUTE" }] } },
  },

  resource({ nodeGroups }, { report }) {
    for (const group of nodeGroups) {
      const taints = group.taints.known;
      for (const { key, value } of taints) {
        const badKey = key.known === undefined ? undefined : keyFault(key.known);
        const badValue = value.known === undefined ? undefined : valueFault(value.known);
        if (badKey) report(key, key.known ? `taint key ${key} ${badKey}` : "the taint has no key");
        if (badValue) report(value, `taint value ${value} ${badValue}`);
      }
      const twice = duplicates(taints, ({ key, effect }) =>
        key.known && effect.known ? `${key.known} ${effect.known}` : undefined,
      );
      for (const [first, second = first, ...others] of twice) {
        report(second.key, `taint ${first.key} with effect ${first.effect} is already at ${first.key.path}`, {
          fix: "Keep one taint for each key and effect.",
          related: [first.key, first.effect, ...others.map(({ key }) => key)],
        });
      }
    }
  },
});
