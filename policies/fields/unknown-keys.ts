import { docs, pages } from "../../lib/google/sources";
import { defineRule } from "../../lib/rule/rule";

export default defineRule({
  id: "unknown-keys",
  summary: "A bmctl, gkectl or IP block file has only keys that Google's references know.",
  finds: [
    "A misspelt key, or a right one at the wrong depth.",
    "A key in the wrong letter case, which is read all the same unless the right one is there too.",
  ],
  why: "A misspelt key leaves its field at the default, and many fields cannot change later. Google adds fields, so this rule warns.",
  fix: "Correct it, or waive this finding if the field is newer than this pack.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  only: { ownFormats: true },
  sources: [pages.vmwareUserConfig, pages.vmwareAdminConfig, docs.vmware("how-to/ip-block-file"), pages.bmctlReference],
  example: {
    fails: { gkectlCluster: { "antiAffinityGroup.enabled": true } },
    passes: { gkectlCluster: { "antiAffinityGroups.enabled": true } },
  },

  resource({ native, resource }, { report }) {
    // The server adds fields of its own to what it lists.
    if (resource.isState) return;
    for (const entry of native.blocks("unknownKeys", (one) => one).known) {
      const [key, state, meant] = [entry.text("key"), entry.text("state").known, entry.text("meant").known];
      const aspect = key.path.replace(/\[\d+\]/g, "");
      const hint = meant ? `; did you mean ${meant}?` : "";
      const withoutValues = key.known?.includes(":")
        ? "a key here has no space after its colon, and so takes in its value"
        : `a key is no field here${meant ? `, and may be meant as ${meant}` : ""}`;
      if (state === "unknown") report(key, `${key} is no field here${hint}`, { aspect, withoutValues });
      else if (state === "read") report(key, `${key} is spelt ${meant}`, { aspect, fix: "Correct its letter case." });
      else report(key, `${key} is ignored, since ${meant} is there too`, { aspect, fix: "Keep one of them." });
    }
  },
});
