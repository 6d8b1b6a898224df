import { it } from "vitest";
import { sample, testRule, type Input } from "../../../lib/testing";
import { typeOf } from "../../../lib/testing/scenario";
import type { Props } from "../../../lib/util/objects";
import { CONTROL_PLANE_VIP, fails, passes, vmwareAdmin, vmwareUser } from "../builders-network";

const NOW = "2026-12-01T00:00:00Z";
const written = (generatedAt: string, more: Props = {}): Input => ({
  ...vmwareAdmin(),
  ...vmwareUser(),
  now: NOW,
  options: { inventory: { version: 1, generatedAt, resources: [] }, ...more },
});
const reading = (inventory: unknown): Input => ({ ...vmwareUser(), options: { inventory } });

testRule(
  "fleet",
  {
    valid: [
      passes("no inventory", vmwareUser()),
      passes("sites alone", { ...vmwareUser(), options: { sites: [["vsphere-admin", "other-admin"]] } }),
      passes("an inventory of exactly 30 days", written("2026-11-01T00:00:00Z")),
      passes("an older one within maxAgeDays", written("2026-10-01T00:00:00Z", { maxAgeDays: 61 })),
      passes("a time with an offset", written("2026-10-31T20:00:00-05:00")),
    ],
    invalid: [
      fails(
        "a stale inventory once for all resources",
        written("2026-10-31T00:00:00Z"),
        "",
        "31 days old (2026-10-31), and maxAgeDays is 30",
      ),
      fails(
        "a second too many",
        written("2026-10-31T23:59:59Z"),
        "",
        "over 30 days old (2026-10-31), and maxAgeDays is 30",
      ),
      fails(
        "a lower maxAgeDays",
        written("2026-11-30T00:00:00Z", { maxAgeDays: 0 }),
        "",
        "1 day old (2026-11-30), and maxAgeDays is 0",
      ),
      fails("a relative path", reading("inventory.json"), "", "inventory.json: is not an absolute path"),
      fails("an object that is no inventory", reading({ clusters: [] }), "", "is not an inventory"),
      fails("a newer format", reading({ version: 3, generatedAt: NOW, resources: [] }), "", "format version 3"),
    ],
  },
  it,
);

const otherStack = { id: "admin", type: typeOf("vmwareAdminCluster"), props: sample("vmwareAdminCluster") };
const withInventory = (vip: string): Input => ({
  ...vmwareUser({ [CONTROL_PLANE_VIP]: vip }),
  fleet: { inventory: { version: 1, generatedAt: NOW, resources: [otherStack] } },
});

testRule(
  "address-conflict",
  {
    valid: [passes("a VIP that the inventory leaves free", withInventory("10.20.2.10"))],
    invalid: [
      fails(
        "a VIP from the inventory",
        withInventory("10.20.1.10"),
        CONTROL_PLANE_VIP,
        /10.20.1.10 .* of admin cluster "vsphere-admin"/,
      ),
    ],
  },
  it,
);
