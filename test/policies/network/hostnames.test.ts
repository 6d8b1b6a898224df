import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { warns } from "../builders";
import {
  ADMIN_BLOCK,
  changed,
  fails,
  hosts,
  passes,
  stillFails,
  undecided,
  USER_BLOCK,
  vmwareAdmin,
  vmwarePools,
  vmwareUser,
  WORKER_BLOCK,
} from "../builders-network";

const hostname = (index: number, block = WORKER_BLOCK): string => `${block}.ips[${index}].hostname`;
const [FIRST, SECOND] = [hostname(0), hostname(1)];
const OTHER_SITE = { adminClusterMembership: "projects/acme-fleet/locations/global/memberships/other-admin" };
const twice = (onPremVersion: unknown): Input => vmwareUser({ onPremVersion, [SECOND]: "apps-worker-1" });
const inSite = (user: Props = {}, admin?: Props): Input => ({
  ...vmwareAdmin(admin),
  ...vmwareUser({ [FIRST]: "admin-cp-1", ...user }),
});
/** A second user cluster of the site, whose first workers have the names of the other's. */
const copying = (amount: number): Input => {
  const ips = [1, 2, 3, 4].map((n) => ({
    ip: `10.20.4.2${n}`,
    hostname: `${n > amount ? "batch" : "apps"}-worker-${n}`,
  }));
  return changed("vmwareCluster", {}, { name: "batch", [USER_BLOCK]: undefined, [`${WORKER_BLOCK}.ips`]: ips });
};
const OLD = { onPremVersion: "1.15.0" };

testRule(
  "hostnames",
  {
    valid: [
      passes("names that differ before the first dot", {
        vmwareCluster: { [FIRST]: "a1.example.com", [SECOND]: "a2.example.com" },
      }),
      passes("a site with distinct names", { ...vmwareAdmin(), ...vmwareUser(), ...vmwarePools({}) }),
      passes(
        "omitted and empty names",
        vmwareUser({ [FIRST]: "", [SECOND]: "", [hostname(2)]: undefined, [hostname(3)]: undefined }),
      ),
      passes("a CIDR entry without a name", vmwareUser({ [`${WORKER_BLOCK}.ips`]: hosts("10.20.2.32/30") })),
      passes("a name on a /32, which is one address", vmwareUser({ [`${WORKER_BLOCK}.ips[0].ip`]: "10.20.2.21/32" })),
      passes("two user clusters with their own names", copying(0)),
      passes("one name in two sites", inSite(OTHER_SITE)),
      passes("a repeat before 1.16", twice("1.15.11")),
      passes("a repeat across two clusters before 1.16", inSite(OLD, OLD)),
      undecided("two unknown names", vmwareUser({ [FIRST]: unknown, [SECOND]: unknown })),
      undecided("a name on an unknown entry", vmwareUser({ [`${WORKER_BLOCK}.ips[0].ip`]: unknown })),
    ],
    invalid: [
      fails("a repeat on 1.16", twice("1.16.0"), SECOND, `"apps-worker-1" is already used at ${FIRST}`),
      fails("a repeat on an unknown version", twice(unknown), SECOND, '"apps-worker-1"'),
      fails(
        "a repeat across blocks, in another case",
        vmwareUser({ [FIRST]: "APPS-CP-1" }),
        FIRST,
        `"APPS-CP-1" is already used at ${hostname(0, USER_BLOCK)}`,
      ),
      fails(
        "a repeat on an admin cluster",
        vmwareAdmin({ [hostname(1, ADMIN_BLOCK)]: "admin-cp-1" }),
        hostname(1, ADMIN_BLOCK),
        '"admin-cp-1"',
      ),
      fails(
        "a repeat in a site",
        inSite(),
        FIRST,
        `"admin-cp-1" is also used by admin cluster "vsphere-admin" (${hostname(0, ADMIN_BLOCK)})`,
      ),
      fails(
        "a repeat when only one cluster is before 1.16",
        inSite({ onPremVersion: "1.16.0" }, OLD),
        FIRST,
        '"admin-cp-1"',
      ),
      fails(
        "a repeat in two sites that share a network",
        { ...inSite(OTHER_SITE), fleet: { sites: [["vsphere-admin", "other-admin"]] } },
        FIRST,
        '"admin-cp-1"',
      ),
      fails(
        "a name on a CIDR entry, on any version",
        vmwareUser({ ...OLD, [`${WORKER_BLOCK}.ips[0].ip`]: "10.20.2.32/31" }),
        FIRST,
        '"apps-worker-1" is given to 10.20.2.32/31',
      ),
      {
        name: "three repeats in a site, each by itself",
        ...copying(3),
        findings: [0, 1, 2].map((index) => ({
          path: hostname(index),
          message: `hostname "apps-worker-${index + 1}" is also used`,
        })),
      },
      fails(
        "four repeats in a site, once",
        copying(4),
        FIRST,
        /hostnames "apps-worker-1", .*"apps-worker-4" are also used by user cluster "vsphere-apps"/,
      ),
      warns(
        "names that differ only after the first dot",
        inSite({ [FIRST]: "admin-cp-1.example.com" }),
        FIRST,
        "names the same node",
      ),
      warns(
        "the same in one cluster",
        { vmwareCluster: { [FIRST]: "a.east.example.com", [SECOND]: "a.west.example.com" } },
        SECOND,
        "names the same node",
      ),
      stillFails("a repeat beside an unknown", inSite({ [SECOND]: unknown }), FIRST, '"admin-cp-1"'),
      fails(
        "a repeat in other letter case, as this cluster spells it",
        inSite({ [FIRST]: "Admin-CP-1" }),
        FIRST,
        'hostname "Admin-CP-1" is',
      ),
    ],
  },
  it,
);
