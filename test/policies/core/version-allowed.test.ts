import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  changed,
  fails,
  metalUser,
  passes,
  stillFails,
  undecided,
  VERSION_FIELDS,
  vmwareAdmin,
} from "../builders-network";

const on = (bareMetalVersion: unknown, options?: Props): Input => ({ ...metalUser({ bareMetalVersion }), options });
const [PATH, REQUIRED] = ["bareMetalVersion", "platformConfig.requiredPlatformVersion"];
const BUILD = "1.34.0-gke.566";

testRule(
  "version-allowed",
  {
    valid: [
      ...VERSION_FIELDS.map(([kind, path]) =>
        passes(`1.28.0 in ${path} on ${kind}`, changed(kind, { [path]: "1.28.0-gke.435" })),
      ),
      passes("a build of the lower bound", on(BUILD, { range: ">=1.34.0" })),
      passes("a patch that is higher only as a number", on("1.33.1000", { range: ">=1.33.900" })),
      passes("an old version in a wider range", on("1.16.0", { range: ">=1.16.0" })),
      passes("another build than the denied one", on(BUILD, { deny: ["1.34.0-gke.565"] })),
      passes("another patch than the denied one", on(BUILD, { deny: ["1.34.100"] })),
      passes("a pool without a version", changed("vmwareNodePool", {})),
      undecided("an unknown version", on(unknown)),
      undecided("a malformed version", on("1.16")),
    ],
    invalid: [
      ...VERSION_FIELDS.map(([kind, path]) =>
        fails(
          `1.16 in ${path} on ${kind}`,
          changed(kind, { [path]: "1.16.11" }),
          path,
          "1.16.11 is outside the allowed range >=1.28.0",
        ),
      ),
      fails(
        "a build of an excluded upper bound",
        on(BUILD, { range: "<1.34.0" }),
        PATH,
        `${BUILD} is outside the allowed range <1.34.0`,
      ),
      ...[BUILD, "1.34.0", "1.34.x"].map((entry) =>
        fails(
          `a version denied as ${entry}`,
          on(BUILD, { deny: ["1.30.0", entry] }),
          PATH,
          `${BUILD} is on the deny list (${entry})`,
        ),
      ),
      fails(
        "a denied version outside the range, once",
        on("1.16.0", { deny: ["1.16.0"] }),
        PATH,
        "1.16.0 is on the deny list",
      ),
      fails("a malformed range", on(BUILD, { range: "recent" }), "", '"recent" is not a version or semver range'),
      stillFails(
        "a fault beside an unknown",
        vmwareAdmin({ onPremVersion: unknown, [REQUIRED]: "1.16.0" }),
        REQUIRED,
        "1.16.0",
      ),
    ],
  },
  it,
);
