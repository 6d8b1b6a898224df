import { PolicyPack } from "@pulumi/policy";
import { rules } from "../../policies";
import { decodeOnce, installedSdk } from "./fast-path";
import { buildPolicies } from "./policies";

// Loading this module starts the pack's server, so nothing else imports it.
new PolicyPack("gkeonprem-policy", {
  description: "Checks Google Distributed Cloud (gkeonprem) clusters and node pools before they are created.",
  policies: buildPolicies(rules, decodeOnce(installedSdk())),
});
