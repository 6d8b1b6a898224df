import { docs, pages } from "../../lib/google/sources";
import { option } from "../../lib/rule/options";
import { defineRule } from "../../lib/rule/rule";
import { matchesGlob } from "../../lib/util/glob";
import { list } from "../../lib/util/words";

export default defineRule({
  id: "admin-users",
  summary: "A user cluster lists its administrators, and all administrators and viewers are in permitted domains.",
  why: "Without a list, whoever creates the cluster is its only administrator, and that is often a pipeline.",
  fix: "List the people and service accounts that administer the cluster.",
  level: "advisory",
  severity: "medium",
  basis: "practice",
  sources: [pages.bareMetalUserGuide, docs.vmware("how-to/create-user-cluster")],
  options: {
    allowedDomains: option(
      "The permitted e-mail domains, as globs such as *.iam.gserviceaccount.com. Empty permits all.",
      (z) => z.array(z.string()),
      [],
    ),
  },
  example: {
    options: { allowedDomains: ["example.com"] },
    fails: { vmwareCluster: { "authorization.adminUsers": [{ username: "contractor@example.net" }] } },
    passes: { vmwareCluster: { "authorization.adminUsers": [{ username: "platform@example.com" }] } },
  },

  cluster({ kind, dialect, administrators, viewers }, { report, options: { allowedDomains } }) {
    if (kind === "user" && dialect.throughProvider && administrators.length === 0)
      report(administrators.field, "the cluster lists no administrator");
    if (allowedDomains.length === 0) return;
    for (const user of [...administrators.entries, ...viewers.entries]) {
      const domain = user.known?.slice(user.known.lastIndexOf("@") + 1).toLowerCase();
      if (domain !== undefined && !allowedDomains.some((allowed) => matchesGlob(allowed.toLowerCase(), domain))) {
        report(user, `${user} is outside the permitted domains (${list(allowedDomains)})`, {
          fix: "Use an account in one of them.",
        });
      }
    }
  },
});
