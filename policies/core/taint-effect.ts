import { docs } from "../../lib/google/sources";
import { option } from "../../lib/rule/options";
import { defineRule } from "../../lib/rule/rule";

const EFFECTS = ["NO_SCHEDULE", "PREFER_NO_SCHEDULE", "NO_EXECUTE"] as const;
const letters = (effect: string): string => effect.toUpperCase().replace(/[^A-Z]/g, "");

export default defineRule({
  id: "taint-effect",
  summary: "Every taint has an effect that the provider and the platform accept.",
  finds: [
    "A missing, unspecified or unknown effect. The API spells Kubernetes' `NoExecute` as `NO_EXECUTE`.",
    "`NO_SCHEDULE` on bare metal through pulumi-gcp or Terraform, whose provider refuses it. Only an admin cluster's BGP load balancer pool is exempt.",
    "As a warning, the API's spelling in a bmctl or gkectl file.",
    "An effect outside `allowedEffects`.",
  ],
  why: "Kubernetes refuses a taint without an effect, which the providers let through.",
  fix: "Use PREFER_NO_SCHEDULE, NO_EXECUTE or, where the provider takes it, NO_SCHEDULE, as far as that effect is allowed.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [
    docs.kubernetes("scheduling-eviction/taint-and-toleration"),
    docs.provider("bare_metal_node_pool"),
    docs.provider("vmware_node_pool"),
  ],
  options: {
    allowedEffects: option("The effects that the organization permits.", (z) => z.array(z.enum(EFFECTS)), [...EFFECTS]),
  },
  example: {
    fails: { vmwareNodePool: { "config.taints": [{ key: "dedicated", value: "gpu", effect: "NoExecute" }] } },
    passes: { vmwareNodePool: { "config.taints": [{ key: "dedicated", value: "gpu", effect: "NO_EXECUTE" }] } },
  },

  resource({ nodeGroups, dialect }, { report, options: { allowedEffects } }) {
    for (const { taints, refusesNoSchedule } of nodeGroups) {
      // The provider validates only what the user wrote.
      const isRefused = (effect: string): boolean =>
        refusesNoSchedule && effect === "NO_SCHEDULE" && taints.field.setBy !== "server";
      const usable = allowedEffects.filter((effect) => !isRefused(effect));
      for (const { key, effect } of taints.known) {
        const given = effect.malformed ? String(effect) : effect.known;
        const spelt = (one: string): string => String(effect.spell(one));
        if (given === undefined) continue;
        if (usable.some((one) => one === given)) {
          const details = {
            fix: `Use ${spelt(given)}.`,
            related: [key],
            edits: [{ field: effect, value: given }],
            doubtful: "no source says that it is refused",
          };
          if (effect.written !== spelt(given))
            report(effect, `effect ${effect} is the API's spelling, not this file's`, details);
          continue;
        }

        let fault = `effect ${effect} does not exist in this ${dialect.isOwnFormat ? "file" : "API"}`;
        if (given === "") fault = "the taint has no effect";
        else if (given === "EFFECT_UNSPECIFIED") fault = `${effect} is no effect, and Kubernetes needs one`;
        else if (isRefused(given)) fault = `the provider refuses effect ${effect} on bare metal`;
        else if (EFFECTS.some((one) => one === given)) fault = `effect ${effect} is not among the allowed effects`;

        const meant = usable.filter((one) => letters(one) === letters(given));
        const edits = meant.map((value) => ({ field: effect, value }));
        const choices = (meant.length > 0 ? meant : usable).map(spelt).join(" or ");
        report(effect, fault, { fix: choices ? `Use ${choices}.` : "Remove the taint.", related: [key], edits });
      }
    }
  },
});
