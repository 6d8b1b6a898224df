import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import {
  changed,
  fails,
  metalUser,
  passes,
  undecided,
  VERSION_FIELDS,
  vmwarePools,
  vmwareUser,
} from "../builders-network";

const on = (bareMetalVersion: unknown, now?: string): Input => ({ ...metalUser({ bareMetalVersion }), now });
const RUNNING = VERSION_FIELDS.filter(([, path]) => !path.startsWith("platformConfig"));

testRule(
  "version-supported",
  {
    valid: [
      ...RUNNING.map(([kind, path]) => passes(`1.34 on ${kind}`, changed(kind, { [path]: "1.34.0" }))),
      passes("the last second of support", on("1.33.0", "2026-09-02T23:59:59Z")),
      passes("a minor whose last day is still open", on("1.36.0", "2030-01-01T00:00:00Z")),
      passes("a minor newer than the pack", on("1.99.0")),
      passes("a pool without a version", changed("vmwareNodePool", {})),
      undecided("an unknown version", on(unknown)),
      undecided("a malformed version", on("1.20.0")),
    ],
    invalid: [
      ...RUNNING.map(([kind, path]) =>
        fails(
          `1.32 on ${kind}`,
          changed(kind, { [path]: "1.32.100-gke.1" }),
          path,
          /1.32.100-gke.1 .* 1.32 ended by 2026-05-06/,
        ),
      ),
      fails(
        "the first second without support",
        on("1.33.0", "2026-09-03T00:00:00Z"),
        "bareMetalVersion",
        "1.33 ended by 2026-09-02",
      ),
      fails("a minor older than the release table", on("1.9.0"), "bareMetalVersion", "1.9.0 is unsupported"),
      {
        name: "a pool of a cluster on an unknown version",
        ...vmwareUser({ onPremVersion: unknown }),
        ...vmwarePools({ onPremVersion: "1.31.0" }),
        notChecked: true,
        findings: [{ resource: "pool-1", path: "onPremVersion", message: "1.31.0", level: "advisory" }],
      },
    ],
  },
  it,
);
