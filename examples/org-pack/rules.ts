import type { ResourceValidationPolicy } from "@pulumi/policy";
import { rules as standard, withDefaults, type Rule } from "gkeonprem-policy";
import { applicationLogs } from "./application-logs";
import { costCentre } from "./cost-centre";

// Both the pack and `--rules` load this module, so it starts nothing.

export const rules: Rule[] = [
  ...standard.map((rule) =>
    rule.id === "cidr-private" ? withDefaults(rule, { options: { allowedRanges: ["100.64.0.0/10"] } }) : rule,
  ),
  applicationLogs,
  costCentre,
];

/** Only Pulumi runs these. The command takes their names, to validate the config. */
export const policies: ResourceValidationPolicy[] = [
  {
    name: "uniform-bucket-access",
    description: "Buckets use uniform bucket-level access.",
    validateResource({ type, props }, reportViolation) {
      if (type === "gcp:storage/bucket:Bucket" && props.uniformBucketLevelAccess !== true) {
        reportViolation("Set uniformBucketLevelAccess to true.");
      }
    },
  },
];
