import type { Member } from "../fleet/member";
import { hasWildcard, matchesGlob } from "../util/glob";
import { quote } from "../util/printable";
import { RuleRunner } from "./rule-runner";
import { draftOf, type DraftFinding } from "../findings/draft";

/** With an inventory the whole fleet is in sight, so a name in the option `sites` that matches nothing is a mistake. */
export function idleSiteNames({ fleet, settings }: RuleRunner, { model }: Member): DraftFinding[] {
  const { sites = [], inventory = [] } = settings ?? {};
  if (sites.length === 0 || inventory.every(({ entry }) => entry?.isByDefault)) return [];
  const names = fleet.siteNames();
  const exact = new Set(names);
  const idle = [...new Set(sites.flat())].filter(
    (glob) => glob !== "*" && !exact.has(glob) && !(hasWildcard(glob) && names.some((name) => matchesGlob(glob, name))),
  );
  return idle.map((glob) =>
    draftOf(
      model.root,
      `the option sites has ${quote(glob)}, which matches no admin cluster here or in the inventory`,
      {
        fix: "Correct it, or its addresses are not compared.",
        aspect: glob,
        oncePerRun: true,
      },
    ),
  );
}
