import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { changed, fails, metalUser, passes, undecided, VMWARE_CLUSTERS, vmwareUser } from "../builders-network";

const DISABLED = "antiAffinityGroups.aagConfigDisabled";
const off = (onPremVersion: unknown, enableAdvancedCluster: unknown): Props => ({
  [DISABLED]: true,
  onPremVersion,
  enableAdvancedCluster,
});

testRule(
  "anti-affinity",
  {
    valid: [
      ...VMWARE_CLUSTERS.flatMap((kind) => [
        passes(`an omitted block on ${kind}`, changed(kind, {})),
        passes(`false on ${kind}`, changed(kind, { [DISABLED]: false })),
        passes(`an advanced 1.31 ${kind}, which must have it off`, changed(kind, off("1.31.100", true))),
      ]),
      passes("a quoted false", vmwareUser({ [DISABLED]: "false" })),
      passes("an empty block", vmwareUser({ antiAffinityGroups: {} })),
      passes("bare metal, which lacks the field", { ...metalUser({ [DISABLED]: true }), allowUnknownPaths: true }),
      undecided("an unknown value", vmwareUser({ [DISABLED]: unknown })),
      undecided("an advanced cluster on an unknown version", vmwareUser(off(unknown, true))),
      undecided("a 1.31 cluster that may be advanced", vmwareUser(off("1.31.0", unknown))),
    ],
    invalid: [
      ...VMWARE_CLUSTERS.map((kind) =>
        fails(`true on ${kind}`, changed(kind, { [DISABLED]: true }), DISABLED, "true turns anti-affinity off"),
      ),
      fails("a quoted true", vmwareUser({ [DISABLED]: "true" }), DISABLED, "true turns"),
      fails("a 1.31 cluster that is not advanced", vmwareUser(off("1.31.0", false)), DISABLED, "true turns"),
      fails("an advanced 1.32 cluster", vmwareUser(off("1.32.0", true)), DISABLED, "true turns"),
      fails("an unknown version without advanced mode", vmwareUser(off(unknown, undefined)), DISABLED, "true turns"),
      fails("an unknown mode on 1.32", vmwareUser(off("1.32.0", unknown)), DISABLED, "true turns"),
    ],
  },
  it,
);
