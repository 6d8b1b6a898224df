import { defineRule, z } from "gkeonprem-policy";

export const costCentre = defineRule({
  id: "cost-centre",
  summary: "Every user cluster names its cost centre.",
  why: "Hardware is billed to the team that uses it.",
  fix: "Add the annotation, with your team's number.",
  level: "mandatory",
  severity: "low",
  basis: "practice",
  sources: ["https://wiki.example.com/cost-centres"],
  options: { key: z.string().default("example.com/cost-centre").describe("The annotation's key.") },

  cluster({ kind, annotations }, { report, options }) {
    // `all` is undefined while any entry is unknown, and the engine then reports the cluster as not checked.
    const all = kind === "user" ? annotations.all : undefined;
    if (all && !all.some(({ key }) => key.known === options.key)) {
      report(annotations.field, `the annotation ${options.key} is missing`);
    }
  },
});
