import { groupByStatus, type ResourcesByStatus, type Unjudged } from "../changes/status";
import type { ConfiguredRule } from "../config/configured-rule";
import type { DraftFinding } from "../findings/draft";
import type { Findings } from "../findings/findings";
import { AdminLinks } from "../fleet/admin-links";
import type { Site } from "../fleet/fleet";
import type { Member } from "../fleet/member";
import { withOwnEntry } from "../inventory/entries";
import type { Resource } from "../model/resource";
import type { Finding } from "../rule/finding";
import { getOrCreate } from "../util/objects";
import { compareNaturally, compareText } from "../util/words";
import { idleSiteNames } from "./idle-site-names";
import {
  noteOnOldData,
  notesOnAssumedAdmins,
  notesOnDuplicates,
  notesOnOrphans,
  notesOnPassedOver,
  notesOnSites,
  orphansAmong,
  notesOnSecrets,
  notesOnUnknownLinks,
  type Notes,
} from "./notes";
import { Repairs } from "./repairs";
import { RuleRunner, type ApplicableRule, type Take } from "./rule-runner";
import type { ResolvedConfig } from "./rule-set";
import { fleetSettingsOf } from "../fleet/settings";
import { idleWaivers, type IdleWaivers } from "./unused-waivers";

export interface CheckResult extends IdleWaivers {
  /** They are sorted by resource, rule and path. */
  readonly findings: readonly Finding[];
  /** Holds the gkeonprem resources that were judged. */
  readonly resources: readonly Resource[];
  /** Holds every other gkeonprem resource of the input. */
  readonly unjudged: readonly Unjudged[];
  /** Holds what could not be told, and so was not compared. */
  readonly notes: readonly string[];
  /** @internal Says the same in fewer lines, and without lists of rules. */
  readonly briefNotes: readonly string[];
  /** @internal Holds the same, by kind. */
  readonly notesByKind: readonly Notes[];
  /** @internal A rule needed an encrypted value of a previous state. */
  readonly needsDecryption: boolean;
  /** A rule could not read one of their inputs, or their cluster or admin cluster is not in sight. */
  readonly partlyChecked: readonly Resource[];
  /** @internal Holds those of them whose cluster or admin cluster is not in sight. */
  readonly orphans: ReadonlySet<Resource>;
  readonly sites: () => Site[];
  readonly now: Date;
  /** @internal Holds the rules with the levels and options in effect. */
  readonly settings: ResolvedConfig;
  /** @internal What stands behind each finding. */
  readonly behind: Findings;
}

/** Judges files. Every resource is in the fleet before the first is judged. */
export function runBatch(settings: ResolvedConfig, resources: readonly Resource[], now: Date): CheckResult {
  const runner = new RuleRunner(settings.rules.all, now);
  const byStatus = groupByStatus(resources);
  const members = assemble(runner, byStatus, settings.fleet);
  const configuredRules = settings.all.filter(({ level }) => level !== "disabled");

  const repairs = new Repairs(
    members,
    (resources, all) => runBatch({ ...settings, all, fleet: { ...settings.fleet, level: "disabled" } }, resources, now),
    settings,
  );
  const findings: Finding[] = [];
  const made = new Set<string>();
  /** A finding that several resources lead to is made once. */
  const addShared = (configured: ConfiguredRule, draft: DraftFinding, shownOn: Resource): void => {
    if (made.size < made.add(runner.findings.keyOf(configured, draft)).size)
      findings.push(runner.findings.make(configured, draft, shownOn));
  };
  // Most rules have nothing to say about most types.
  const byType = new Map<string, ApplicableRule[]>();
  for (const member of members) {
    const { resource } = member.model;
    const applicable = getOrCreate(byType, resource.type, () => runner.applicableRules(configuredRules, member.model));
    for (const { configured, isAlone, isAcross } of applicable) {
      for (const found of isAlone ? runner.alone(configured, member) : []) {
        const draft = repairs.soften(found);
        if (draft.oncePerRun) addShared(configured, draft, resource);
        else findings.push(runner.findings.make(configured, draft, resource));
      }
      if (!isAcross) continue;
      const take: Take = (draft, declared) => addShared(configured, draft, declared ?? resource);
      runner.across(configured, member, "onArrival", take);
      runner.across(configured, member, "atEnd", take);
    }
  }
  for (const { model } of byStatus.deleted) {
    for (const configured of configuredRules)
      for (const draft of runner.deletion(configured, model)) addShared(configured, draft, model.resource);
  }
  const [first] = members;
  if (first && settings.fleet.level !== "disabled")
    for (const draft of idleSiteNames(runner, first)) addShared(settings.fleet, draft, first.model.resource);
  const deleted = byStatus.deleted.map(({ model }) => model.resource);
  const judged = [...members.map(({ model }) => model.resource), ...byStatus.unreadable];
  if (settings.notChecked.level !== "disabled") {
    for (const resource of [...judged, ...deleted]) findings.push(...runner.unread(settings.notChecked, resource));
  }
  const orphaned = orphansAmong(runner.fleet, members);
  const orphans = new Set(orphaned.map(({ model }) => model.resource));
  const notes: Notes[] = [
    notesOnDuplicates(runner.fleet),
    notesOnAssumedAdmins(members),
    notesOnOrphans(orphaned, configuredRules),
    { lines: notesOnPassedOver(runner.passedOver) },
    notesOnUnknownLinks(runner.fleet),
    notesOnSecrets(runner.unchecked.hiddenInStacks),
    {
      lines: [...new Set(judged.flatMap(({ teamList }) => teamList ?? []))].flatMap(
        (one) => runner.findings.teamOf(one).notes,
      ),
    },
    { kind: "old data", lines: [noteOnOldData(runner.tables, now) ?? []].flat() },
    { kind: "sites", lines: notesOnSites(runner.fleet, fleetSettingsOf(settings.fleet)) },
  ];
  return {
    findings: findings.sort(inReportOrder),
    resources: judged,
    unjudged: byStatus.unjudged,
    notes: notes.flatMap(({ lines }) => lines),
    briefNotes: notes.flatMap(({ lines, brief = lines }) => brief),
    notesByKind: notes,
    needsDecryption: runner.unchecked.needsDecryption,
    partlyChecked: judged.filter((resource) => runner.hasUnchecked(resource) || orphans.has(resource)),
    orphans,
    ...idleWaivers(configuredRules, { runner, fleet: settings.fleet, judged, deleted, orphans }),
    sites: () => runner.fleet.allSites(),
    settings,
    now,
    behind: runner.findings,
  };
}

/** Fills the fleet, and gives the members that are to be judged. */
function assemble(
  runner: RuleRunner,
  { live, unreadable, superseded, deleted, abandoned }: ResourcesByStatus,
  fleet: ConfiguredRule,
): Member[] {
  const entries = runner.share(fleet);
  runner.fleet.noteDeleted(deleted);
  const declarations = live.map((one) => withOwnEntry(one, entries.claim(one)));
  for (const one of [...deleted, ...abandoned]) entries.claim(one);
  const external = [...entries.unclaimed, ...abandoned];
  const claimed = entries.all.filter((entry) => !entries.unclaimed.has(entry));
  const links = new AdminLinks(
    [...declarations, ...external],
    [...superseded, ...claimed],
    fleetSettingsOf(fleet).admins,
  );
  for (const one of external) runner.fleet.add(links.linked(one), true);
  for (const resource of unreadable) runner.noteUnread(resource);
  return declarations.map((one) => runner.admit(links.linked(one)));
}

function inReportOrder(a: Finding, b: Finding): number {
  return (
    compareNaturally(a.resource, b.resource) ||
    compareNaturally(a.file ?? "", b.file ?? "") ||
    compareText(a.rule, b.rule) ||
    compareNaturally(a.path, b.path) ||
    compareText(a.fingerprint, b.fingerprint)
  );
}
