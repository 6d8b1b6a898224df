import { it } from "vitest";
import type { Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import { cannotCheck, CLUSTERS, fails, passes, USER_CLUSTERS } from "../builders";

const LISTS = {
  vmwareAdminCluster: "authorization.viewerUsers",
  vmwareCluster: "authorization.adminUsers",
  bareMetalAdminCluster: "securityConfig.authorization.adminUsers",
  bareMetalCluster: "securityConfig.authorization.adminUsers",
};
const options = { allowedDomains: ["example.com", "*.iam.gserviceaccount.com"] };
const users = (kind: keyof typeof LISTS, ...names: unknown[]): Scenario => ({
  [kind]: { [LISTS[kind]]: names.map((username) => ({ username })) },
});

testRule(
  "admin-users",
  {
    valid: [
      ...CLUSTERS.flatMap((kind) => [
        passes(`any domain on a ${kind} without the option`, users(kind, "ops@example.net")),
        passes(`permitted domains on a ${kind}`, {
          ...users(kind, "Ops@Example.COM", "deploy@acme-fleet.iam.gserviceaccount.com"),
          options,
        }),
        cannotCheck(`an unknown user on a ${kind}`, { ...users(kind, unknown), options }),
      ]),
      passes("admin clusters that list nobody", { ...users("vmwareAdminCluster"), ...users("bareMetalAdminCluster") }),
      passes("an unknown user, who is still somebody", users("vmwareCluster", unknown)),
      cannotCheck("an unknown list", { vmwareCluster: { [LISTS.vmwareCluster]: unknown } }),
    ],
    invalid: [
      ...USER_CLUSTERS.flatMap((kind) => [
        fails(`an empty list on a ${kind}`, users(kind), LISTS[kind], "lists no administrator"),
        fails(
          `no block on a ${kind}`,
          { [kind]: { [LISTS[kind].split(".")[0]]: undefined } },
          LISTS[kind],
          "lists no administrator",
        ),
      ]),
      ...CLUSTERS.map((kind) =>
        fails(
          `another domain on a ${kind}`,
          { ...users(kind, "ops@example.com", "ops@example.net"), options },
          `${LISTS[kind]}[1].username`,
          '"ops@example.net" is outside the permitted domains (example.com and *.iam.gserviceaccount.com)',
        ),
      ),
      ...["ops@eu.example.com", "ops@example.com.example.net", "example.com@example.net", "ops"].map((name) =>
        fails(
          name,
          { ...users("vmwareCluster", name), options },
          `${LISTS.vmwareCluster}[0].username`,
          `"${name}" is outside`,
        ),
      ),
    ],
  },
  it,
);
