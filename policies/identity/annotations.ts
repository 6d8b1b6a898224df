import { defineRule } from "../../lib/rule/rule";
import { keyFault } from "../shared/kubernetes-names";
import { docs } from "../../lib/google/sources";

const MOST_BYTES = 256 * 1024;

export default defineRule({
  id: "annotations",
  summary: "Annotation keys are well-formed, and all annotations together take at most 256 KiB.",
  why: "The API holds annotations to Kubernetes' limits. Values are free text.",
  fix: "Respell the key.",
  level: "mandatory",
  severity: "medium",
  basis: "platform",
  sources: [docs.kubernetes("overview/working-with-objects/annotations"), docs.api("vmwareClusters")],
  example: {
    fails: { vmwareCluster: { annotations: { "cost centre": "4711" } } },
    passes: { vmwareCluster: { annotations: { "example.com/cost-centre": "4711" } } },
  },

  resource({ annotations }, { report }) {
    let bytes = 0;
    for (const { key, value } of annotations.known) {
      // Unlike a label's, an annotation's prefix may have upper case.
      const fault = keyFault(key.known?.toLowerCase() ?? "");
      if (fault) report(key, `annotation key ${key} ${fault}`);
      // Only the length of a value is used, so a sensitive one need not hide the message.
      bytes += Buffer.byteLength((key.known ?? "") + (value.peek ?? ""));
      if (value.gap) value.need();
    }
    if (bytes > MOST_BYTES) {
      report(annotations.field, `the annotations take ${bytes} bytes, more than ${MOST_BYTES}`, {
        fix: "Keep large data elsewhere.",
        extent: { of: "bytes", amount: bytes - MOST_BYTES },
      });
    }
  },
});
