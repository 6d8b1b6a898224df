import { NO_STATED_FAILURE, type Type } from "../../lib/google/fields/row";
import { pages } from "../../lib/google/sources";
import { defineRule } from "../../lib/rule/rule";
import { isObject } from "../../lib/util/objects";
import { inApi, sortedFields, typeOf } from "../shared/sorted-fields";

const TYPES: Record<Type["kind"], string> = {
  text: "a text",
  integer: "a whole number",
  flag: "true or false",
  list: "a list",
  map: "a mapping of keys to texts",
  section: "a section",
  object: "a section",
  ignored: "anything",
};

export default defineRule({
  id: "field-types",
  summary: "Every field has a value of its type.",
  finds: [
    "A word where a number or a flag belongs, a single value in place of a list or a section, and the like.",
    "As a warning, a number or a flag in quotes in a bmctl or gkectl file.",
  ],
  why: "Google's tools and the providers refuse the whole declaration for one such value.",
  fix: "Write it as Google's reference shows it.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [pages.vmwareUserConfig, pages.vmwareAdminConfig, pages.bmctlReference],
  example: {
    fails: { vmwareCluster: { "controlPlaneNode.replicas": "three" } },
    passes: { vmwareCluster: { "controlPlaneNode.replicas": 3 } },
  },

  resource(model, { report }) {
    const { mistyped, quoted } = sortedFields(model);
    for (const field of model.dialect.isListed ? [] : mistyped) {
      const [{ raw }, type] = [field, typeOf(field)];
      // A value in place of a section may be a secret.
      const isShown = typeof raw !== "object" && type.kind !== "section" && type.kind !== "map";
      const written = isShown ? field : Array.isArray(raw) ? "a list" : isObject(raw) ? "a section" : "a single value";
      report(field, `${written} stands where ${TYPES[type.kind]} belongs`, { unlessReported: true });
    }
    for (const written of model.resource.declaredAs ? [] : quoted) {
      const field = inApi(model, written);
      if (field)
        report(field, `the quotes make a text of what should be ${TYPES[typeOf(written).kind]}`, {
          fix: "Remove them.",
          doubtful: NO_STATED_FAILURE,
        });
    }
  },
});
