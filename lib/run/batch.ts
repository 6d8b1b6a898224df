import type { Setup } from "../config/setup";
import { accountFor, type Accounts, type Unjudged } from "../fleet/accounts";
import { AdminLinks } from "../fleet/admin-links";
import type { Site } from "../fleet/fleet";
import { withEntryAsPrevious } from "../fleet/inventory/entries";
import type { Member } from "../fleet/member";
import type { Resource } from "../model/resource";
import type { Finding } from "../rule/finding";
import { getOrCreate } from "../util/objects";
import { compareText } from "../util/words";
import { Core, type Duty, type Take } from "./core";
import type { Draft } from "./draft";
import { Findings } from "./findings";
import { idleSiteNames } from "./idle-site-names";
import { notesOnParents, notesOnSites, notesOnTwins, whyAdrift } from "./notes";
import { fleetOptionsOf, type Settings } from "./rule-set";
import { unusedWaivers, type UnusedWaiver } from "./unused-waivers";

export interface CheckResult {
  /** Sorted by resource, rule and path. */
  readonly findings: readonly Finding[];
  /** The gkeonprem resources that were judged. */
  readonly resources: readonly Resource[];
  /** Every other gkeonprem resource of the input. */
  readonly unjudged: readonly Unjudged[];
  /** What could not be told, and so was not compared. */
  readonly notes: readonly string[];
  readonly unusedWaivers: readonly UnusedWaiver[];
  readonly sites: () => Site[];
  readonly now: Date;
  /** @internal The rules with the levels and options in effect. */
  readonly settings: Settings;
  /** @internal What stands behind each finding. */
  readonly behind: Findings;
}

/** The driver for files: every resource is in the fleet before the first is judged. */
export function runBatch(settings: Settings, resources: readonly Resource[], now: Date): CheckResult {
  const core = new Core(settings.rules.all, now);
  const accounts = accountFor(resources);
  const members = assemble(core, accounts, settings.fleet);
  const setups = settings.all.filter(({ level }) => level !== "disabled");

  const findings: Finding[] = [];
  const made = new Set<string>();
  /** A finding that several resources lead to is made once. */
  const addShared = (setup: Setup, draft: Draft, shownOn: Resource): void => {
    if (made.size < made.add(core.findings.keyOf(setup, draft)).size)
      findings.push(core.findings.make(setup, draft, shownOn));
  };
  // Most rules have nothing to say about most types.
  const byType = new Map<string, Duty[]>();
  for (const member of members) {
    const { resource } = member.model;
    const duties = getOrCreate(byType, resource.type, () => core.dutiesFor(setups, member.model));
    for (const { setup, isAlone, isAcross } of duties) {
      for (const draft of isAlone ? core.alone(setup, member) : []) {
        if (draft.oncePerRun) addShared(setup, draft, resource);
        else findings.push(core.findings.make(setup, draft, resource));
      }
      if (!isAcross) continue;
      const take: Take = (draft, declared) => addShared(setup, draft, declared ?? resource);
      core.across(setup, member, "onArrival", take);
      core.across(setup, member, "atEnd", take);
    }
  }
  for (const { model } of accounts.deleted) {
    for (const setup of setups)
      for (const draft of core.deletion(setup, model)) addShared(setup, draft, model.resource);
  }
  const [first] = members;
  if (first && settings.fleet.level !== "disabled")
    for (const draft of idleSiteNames(core, first)) addShared(settings.fleet, draft, first.model.resource);
  const deleted = accounts.deleted.map(({ model }) => model.resource);
  const judged = [...members.map(({ model }) => model.resource), ...accounts.unreadable];
  if (settings.notChecked.level !== "disabled") {
    for (const resource of [...judged, ...deleted]) findings.push(...core.unread(settings.notChecked, resource));
  }
  return {
    findings: findings.sort(inReportOrder),
    resources: judged,
    unjudged: accounts.unjudged,
    notes: [
      ...notesOnTwins(core.fleet),
      ...notesOnParents(core.fleet, members, setups),
      ...core.fleet.adrift().map((one) => `The ${whyAdrift(one)}.`),
      ...notesOnSites(core.fleet, fleetOptionsOf(settings.fleet)),
    ],
    unusedWaivers: unusedWaivers(setups, core, [...judged, ...deleted]),
    sites: () => core.fleet.allSites(),
    settings,
    now,
    behind: core.findings,
  };
}

/** Fills the fleet, and gives the members that are to be judged. */
function assemble(core: Core, { live, unreadable, superseded, deleted, abandoned }: Accounts, fleet: Setup): Member[] {
  const entries = core.share(fleet);
  const declarations = live.map((one) => withEntryAsPrevious(one, entries.claim(one)));
  for (const one of [...deleted, ...abandoned]) entries.claim(one);
  const external = [...entries.unclaimed, ...abandoned];
  const claimed = entries.all.filter((entry) => !entries.unclaimed.has(entry));
  const links = new AdminLinks(
    [...declarations, ...external],
    [...superseded, ...claimed],
    fleetOptionsOf(fleet).admins,
  );
  for (const one of external) core.fleet.add(links.linked(one), true);
  for (const resource of unreadable) core.noteUnread(resource);
  return declarations.map((one) => core.admit(links.linked(one)));
}

function inReportOrder(a: Finding, b: Finding): number {
  return (
    compareText(a.resource, b.resource) ||
    compareText(a.file ?? "", b.file ?? "") ||
    compareText(a.rule, b.rule) ||
    compareText(a.path, b.path) ||
    compareText(a.fingerprint, b.fingerprint)
  );
}
