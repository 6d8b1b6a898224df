import { PolicyPack, type ResourceValidationPolicy } from "@pulumi/policy";
import { ruleById, withDefaults } from "gkeonprem-policy";
import { toPolicies } from "gkeonprem-policy/pulumi";
import { costCentre } from "./cost-centre";

const uniformBucketAccess: ResourceValidationPolicy = {
  name: "uniform-bucket-access",
  description: "Buckets use uniform bucket-level access.",
  enforcementLevel: "mandatory",
  validateResource({ type, props }, reportViolation) {
    if (type === "gcp:storage/bucket:Bucket" && props.uniformBucketLevelAccess !== true) {
      reportViolation("Set uniformBucketLevelAccess to true.");
    }
  },
};

new PolicyPack("acme-policies", {
  policies: [
    ...toPolicies([
      // `fleet` carries the sites and the inventory, and `not-checked` reports what the others could not read.
      ...["fleet", "cidr-syntax", "cidr-overlap", "address-conflict", "not-checked"].map(ruleById),
      withDefaults(ruleById("cidr-private"), { options: { allowedRanges: ["100.64.0.0/10"] } }),
      withDefaults(ruleById("non-root-login"), { level: "advisory" }),
      costCentre,
    ]),
    uniformBucketAccess,
  ],
});
