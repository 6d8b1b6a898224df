import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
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

const on = (bareMetalVersion: unknown): Input => metalUser({ bareMetalVersion });
const REQUIRED = "platformConfig.requiredPlatformVersion";
const MALFORMED = [
  "latest",
  "v1.35.0",
  "1.35.x",
  "1.35.0.1",
  "1.35.0-gke",
  "1.35.0-gke.",
  "1.35.0-GKE.1",
  "1.35.0-rc.1",
  "1.035.0",
  " 1.35.0",
];

testRule(
  "version-format",
  {
    valid: [
      ...VERSION_FIELDS.flatMap(([kind, path]) => [
        passes(`no build in ${path} on ${kind}`, changed(kind, { [path]: "1.35.600" })),
        undecided(`an unknown ${path} on ${kind}`, changed(kind, { [path]: unknown })),
      ]),
      ...["1.16.11", "1.28.0-gke.435", "1.33.1200-gke.7", "1.99.0-gke.1", "2.17.0"].map((version) =>
        passes(version, on(version)),
      ),
      passes("a pool without a version", changed("vmwareNodePool", {})),
      passes("an admin cluster without a version", vmwareAdmin({ onPremVersion: undefined })),
    ],
    invalid: [
      ...VERSION_FIELDS.map(([kind, path]) =>
        fails(
          `a bare minor in ${path} on ${kind}`,
          changed(kind, { [path]: "1.35" }),
          path,
          '"1.35" is not of the form',
        ),
      ),
      ...MALFORMED.map((version) =>
        fails(`"${version}"`, on(version), "bareMetalVersion", `"${version}" is not of the form`),
      ),
      ...["1.17.0", "1.27.900-gke.1"].map((version) =>
        fails(version, on(version), "bareMetalVersion", `"${version}" does not exist`),
      ),
      fails("a number", on(1.35), "bareMetalVersion", "1.35 is not of the form"),
      fails("a user cluster without a version", on(undefined), "bareMetalVersion", "version is missing"),
      stillFails(
        "a fault beside an unknown",
        vmwareAdmin({ onPremVersion: unknown, [REQUIRED]: "1.35" }),
        REQUIRED,
        '"1.35"',
      ),
    ],
  },
  it,
);
