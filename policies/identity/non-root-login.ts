import { defineRule } from "../../lib/rule/rule";
import { byDefault } from "../shared/phrases";
import { docs } from "../../lib/google/sources";

export default defineRule({
  id: "non-root-login",
  summary: "Bare metal nodes are not managed over SSH as root.",
  why: "Many organizations forbid root logins. Google's default is root and its hardening guide does not advise against that, so this rule is off until you turn it on.",
  fix: "Name a user with passwordless sudo.",
  level: "disabled",
  severity: "low",
  basis: "practice",
  only: { platform: "bare-metal" },
  sources: [docs.bareMetal("how-to/update-clusters")],
  example: {
    fails: { bareMetalCluster: { "nodeAccessConfig.loginUser": "root" } },
    passes: { bareMetalCluster: { "nodeAccessConfig.loginUser": "gdc" } },
  },

  cluster({ loginUser }, { report }) {
    if (loginUser.known === "root") report(loginUser, `the login user is ${loginUser}${byDefault(loginUser)}`);
  },
});
