import { originOf } from "../changes/identity";
import type { ConfiguredRule } from "../config/configured-rule";
import type { Waiver } from "../config/waivers";
import type { Fleet } from "../fleet/fleet";
import type { Field } from "../model/field";
import { clusterNameOf, fullLabel, stableName, waiverNamesOf } from "../model/naming";
import type { Model } from "../model/read";
import type { Resource, TeamList } from "../model/resource";
import type { Edit, Extent, Finding } from "../rule/finding";
import type { Rule } from "../rule/rule";
import { dayOf } from "../util/days";
import { getOrCreate } from "../util/objects";
import { printable, withoutCredentials } from "../util/printable";
import { involvedIn, type DraftFinding } from "./draft";
import { EarlierFingerprints } from "../earlier/fingerprints";
import { TODAY, type Hasher } from "./fingerprint";
import { Hashers } from "./hashers";
import { needsOf } from "./needs";
import { groundsOf } from "./grounds";
import { messageOf, type MessageParts } from "./message";
import type { ProfileOverrides } from "./profile-overrides";
import { TeamWaivers, type TeamLimits, type TeamMatch } from "./team-waivers";
import { Waivers, type Match, type WaiverTarget } from "./waivers";

/** Turns drafts into findings: with a fingerprint, a level, a waiver and a whole message. */
export class Findings {
  private readonly today: string;
  private readonly hashers: Hashers;
  private readonly earlier: EarlierFingerprints;
  private readonly waivers = new Map<readonly Waiver[], Waivers>();
  /** These three are set once the fleet's settings are known. */
  overrides: ProfileOverrides | undefined;
  fleetRule: ConfiguredRule | undefined;
  teamLimits: TeamLimits = { rules: [] };
  private readonly teams = new Map<TeamList, TeamWaivers>();
  private readonly drafts = new Map<
    Finding,
    {
      configured: ConfiguredRule;
      draft: DraftFinding;
      own: Field<unknown> | undefined;
      parts: MessageParts;
      match: Match | undefined;
    }
  >();

  constructor(
    readonly fleet: Fleet,
    readonly modelOf: (resource: Resource) => Model | undefined,
    private readonly now: Date,
    private readonly ruleIds: readonly string[],
  ) {
    this.today = dayOf(now);
    this.hashers = new Hashers(fleet, modelOf, TODAY);
    this.earlier = new EarlierFingerprints(this.hashers, modelOf);
  }

  /** Gives one key for a fault, whichever of its resources led to it. */
  keyOf({ rule }: ConfiguredRule, draft: DraftFinding): string {
    return keyOf(this.hashers.current.fingerprintOf(rule.id, draft), draft);
  }

  keyOfFinding(finding: Finding): string {
    return keyOf(finding.fingerprint, this.draftOf(finding));
  }

  draftOf(finding: Finding): DraftFinding | undefined {
    return this.drafts.get(finding)?.draft;
  }

  ruleOf(finding: Finding): Rule | undefined {
    return this.drafts.get(finding)?.configured.rule;
  }

  partsOf(finding: Finding): MessageParts | undefined {
    return this.drafts.get(finding)?.parts;
  }

  /** Gives the name by which a team's waiver would reach the finding, if one could. */
  teamNameFor(finding: Finding): string | undefined {
    const { configured, draft } = this.drafts.get(finding) ?? {};
    const isOwn = (resource: Resource): boolean => !resource.entry;
    const [own] = draft ? involvedIn(draft).filter(isOwn) : [];
    return configured && draft && own && !isOthersToo(configured.rule, draft, isOwn) ? this.waiveAs(own) : undefined;
  }

  teamOf(list: TeamList): TeamWaivers {
    return getOrCreate(this.teams, list, () => new TeamWaivers(list, this.teamLimits, this.ruleIds, this.now));
  }

  /** Gives the fields behind a finding's `path` and its `related`. */
  fieldsOf(finding: Finding): { own: Field<unknown> | undefined; related: Field<unknown>[] } {
    const { draft, own } = this.drafts.get(finding) ?? {};
    return { own, related: draft?.fields.filter((field) => field !== own) ?? [] };
  }

  /** Copies the finding, with more said of it. */
  amend(finding: Finding, more: Partial<Finding>): Finding {
    const [amended, behind] = [{ ...finding, ...more }, this.drafts.get(finding)];
    if (behind) this.drafts.set(amended, behind);
    return amended;
  }

  /** Copies the finding, with its edits and the sentence that names them. */
  withEdits(finding: Finding, edits: readonly Edit[], advice: string): Finding {
    const { parts = { fault: finding.message, fix: "", remarks: [] } } = this.drafts.get(finding) ?? {};
    return this.amend(finding, { edits, message: messageOf({ ...parts, advice }) });
  }

  /** Gives the waiver that a finding has, or that has expired or been outgrown. */
  waiverOf(finding: Finding): Waiver | undefined {
    return this.drafts.get(finding)?.match?.waiver;
  }

  /** Gives its waiver where that has the hashes of an earlier release. */
  earlierWaiverOf(finding: Finding): Waiver | undefined {
    const { match } = this.drafts.get(finding) ?? {};
    return match?.isEarlier ? match.waiver : undefined;
  }

  /** Gives what a baseline stores of the finding. */
  extentOf(finding: Finding): Extent | undefined {
    const { configured, draft } = this.drafts.get(finding) ?? {};
    if (!configured || !draft || draft.unwaivable) return undefined;
    const { current } = this.hashers;
    const extent = current.extentOf(finding.rule, draft);
    if (draft.oncePerRun) return extent;
    const resources = [...involvedIn(draft), ...(draft.compared?.models() ?? []).map(({ resource }) => resource)];
    const about = [...new Set(resources.map((resource) => current.markOf(resource)))].sort();
    return { ...extent, about, needs: needsOf(configured, this.fleetRule, draft) };
  }

  make(configured: ConfiguredRule, draft: DraftFinding, shownOn: Resource): Finding {
    const { rule } = configured;
    const [subject] = draft.fields;
    const fingerprint = this.hashers.current.fingerprintOf(rule.id, draft);
    const { match, refusal } = draft.unwaivable ? {} : this.anyWaiverFor(configured, draft, shownOn, fingerprint);
    const waiver = match?.state === "in force" ? match.waiver : undefined;
    const shown = draft.fields.find(
      ({ resource }) => resource.id === shownOn.id && originOf(resource) === originOf(shownOn),
    );
    const waiveAs = draft.oncePerRun ? "*" : this.waiveAs(subject.resource);
    const grounds = groundsOf(rule, draft);
    const doubtful = draft.doubtful || grounds.doubt;
    const wouldBlock = configured.level === "mandatory" && !waiver && !doubtful;
    const mayLower = wouldBlock && !draft.unwaivable && !draft.oncePerRun;
    const profile = mayLower ? this.overrides?.profileOf(rule, involvedIn(draft)) : undefined;
    const blocks = wouldBlock && !profile;
    const { fault, fix } = statementOf(rule, draft);
    const remarks = [
      remarkOnPrevious(rule, draft, blocks),
      grounds.remark,
      typeof doubtful === "string" && configured.level === "mandatory" && `This only warns: ${doubtful}.`,
      profile && `This only warns: the cluster is under the profile ${profile}.`,
      refusal && `The team's waiver waives nothing: ${refusal}.`,
      match && fateOfWaiver(match),
    ].filter((remark) => typeof remark === "string");
    const parts = {
      fault: (shown === subject ? "" : this.placeOf(subject)) + fault,
      fix,
      remarks,
      reason: match?.waiver.reason,
    };
    const model = this.modelOf(shownOn);
    const own = shown ?? model?.parent;
    const cluster = model && clusterNameOf(model);
    const finding: Finding = {
      rule: rule.id,
      level: blocks ? "mandatory" : "advisory",
      severity: rule.severity,
      resource: shownOn.id,
      path: printable(own?.path ?? ""),
      message: messageOf(parts),
      fix: printable((!draft.secret && draft.fix) || rule.fix),
      fingerprint,
      related: draft.fields
        .filter((field) => field !== own)
        .map(({ resource, path }) => ({
          resource: resource.id,
          path: printable(path),
          ...(resource.file !== undefined && { file: resource.file }),
        })),
      waiveAs,
      ...(waiver && {
        waiver: {
          reason: waiver.reason,
          expires: waiver.expires,
          ...(waiver.owner && { owner: waiver.owner }),
          ...(match?.isTeams && { team: true }),
        },
      }),
      ...(match?.state === "expired" && { waiverExpired: match.waiver.expires }),
      ...(draft.link && !draft.secret && { link: printable(withoutCredentials(draft.link)) }),
      ...(draft.rules && { rules: draft.rules }),
      ...(doubtful && { doubtful: true }),
      ...(profile && { profile }),
      ...(shownOn.file !== undefined && { file: shownOn.file }),
      ...(cluster !== undefined && { cluster: printable(cluster) }),
    };
    this.drafts.set(finding, { configured, draft, own, parts, match });
    return finding;
  }

  /** Gives all that a waiver may call a resource. */
  namesOf(resource: Resource): string[] {
    return waiverNamesOf(resource, this.modelOf(resource));
  }

  /** Gives the short texts that may stand for one cloud resource in a baseline. */
  marksOf(resource: Resource): string[] {
    const hashers = [
      this.hashers.current,
      ...this.hashers.othersFor([resource]).slice(0, resource.clusterFile ? 1 : 0),
    ];
    return [...new Set([...hashers.map((hasher) => hasher.markOf(resource)), ...this.earlier.marksOf(resource)])];
  }

  waiversOf({ waivers }: ConfiguredRule): Waivers {
    return getOrCreate(this.waivers, waivers, () => new Waivers(waivers));
  }

  /** The config's waivers come first, and then those of the team whose resource the finding is shown on. */
  private anyWaiverFor(
    configured: ConfiguredRule,
    draft: DraftFinding,
    shownOn: Resource,
    fingerprint: string,
  ): TeamMatch {
    const [{ rule }, { teamList, stack }] = [configured, shownOn];
    const lookUp = (waivers: Waivers, resources: readonly Resource[]): Match | undefined =>
      this.waiverFor(rule, waivers, draft, {
        names: resources.flatMap((one) => this.namesOf(one)),
        stack,
        fingerprint,
      });
    const match = configured.waivers.length > 0 ? lookUp(this.waiversOf(configured), involvedIn(draft)) : undefined;
    if (!teamList || match?.state === "in force") return { match };
    const isOwn = (resource: Resource): boolean =>
      !resource.entry && (resource.teamList === teamList || resource.id === shownOn.id);
    const [team, own] = [this.teamOf(teamList), involvedIn(draft).filter(isOwn)];
    const teams = lookUp(team.of(rule.id), own);
    if (teams && isOthersToo(rule, draft, isOwn))
      return { match, refusal: "the clash is with a resource of another stack" };
    if (teams) return { match: { ...teams, isTeams: true, isEarlier: false } };
    const names = involvedIn(draft).flatMap((one) => this.namesOf(one));
    const isOthers = lookUp(team.of(rule.id), involvedIn(draft)) && "it names a resource of another stack";
    return { match, refusal: isOthers ?? team.refusalFor(rule.id, names) };
  }

  private waiverFor(
    rule: Rule,
    waivers: Waivers,
    draft: DraftFinding,
    { names, stack, fingerprint }: Omit<WaiverTarget, "extent">,
  ): Match | undefined {
    const resources = involvedIn(draft);
    const find = (
      hasher: Hasher,
      fault: DraftFinding,
      print = hasher.fingerprintOf(rule.id, fault),
    ): Match | undefined =>
      waivers.find({ names, stack, fingerprint: print, extent: () => hasher.extentOf(rule.id, fault) }, this.today);
    let match = find(this.hashers.current, draft, fingerprint);
    if (match?.state === "in force" || !waivers.hasHashes) return match;
    const others = [
      ...this.hashers.othersFor(resources).map((hasher) => ({ hasher, draft, isEarlier: false })),
      ...this.earlier.of(rule.id, draft).map((one) => ({ ...one, isEarlier: true })),
    ];
    for (const { hasher, draft, isEarlier } of others) {
      const found = find(hasher, draft);
      if (found?.state === "in force") return { ...found, isEarlier };
      match ??= found && { ...found, isEarlier };
    }
    return match;
  }

  private waiveAs(resource: Resource): string {
    const model = this.modelOf(resource);
    return (model && stableName(model)) ?? resource.name ?? resource.id;
  }

  /** Says where the fault is, for a finding that is shown on another resource than that of its subject. */
  private placeOf({ resource, path }: Field<unknown>): string {
    const owner = this.modelOf(resource);
    return owner ? `in ${fullLabel(owner)}${path && `, ${path}`}: ` : "";
  }
}

/** To waive a clash is to take something of another's. */
function isOthersToo({ clash, named }: Rule, draft: DraftFinding, isOwn: (resource: Resource) => boolean): boolean {
  return (clash ?? named) !== undefined && !involvedIn(draft).every(isOwn);
}

function keyOf(fingerprint: string, draft: DraftFinding | undefined): string {
  const fields = draft && !draft.oncePerRun ? draft.fields : [];
  const places = fields.map(({ resource, path }) => [originOf(resource), resource.id, path]);
  // The fingerprint of a finding with a secret lacks the aspect.
  return `${fingerprint} ${draft?.aspect ?? ""} ${places.sort().join()}`;
}

/** Gives the fault and its fix, without any value where one of them is sensitive. */
export function statementOf(
  rule: Rule,
  { secret, message, fix, withoutValues }: DraftFinding,
): Pick<MessageParts, "fault" | "fix"> {
  if (!secret) return { fault: `${message}${/[.?!]$/.test(message) ? "" : "."}`, fix: fix ?? rule.fix };
  const fault = withoutValues ? `${withoutValues}.` : `breaks this rule: ${rule.summary}`;
  return { fault: `${fault} The values are withheld, since ${secret.path} is sensitive.`, fix: rule.fix };
}

/** Says what to do where the previous state may not be what runs, or the cluster is meant to be made anew. */
function remarkOnPrevious({ basis }: Rule, { comparedWith, previous }: DraftFinding, blocks: boolean): string | false {
  if (comparedWith) {
    const stale = " That is out of date if the cluster has changed or been deleted since.";
    return `The previous state is the inventory of ${dayOf(comparedWith.asOf)}.${blocks ? stale : ""}`;
  }
  if (!blocks || !previous?.isChangeInferred) return false;
  // A waiver alone would only let through the update that Google refuses.
  const rebuild = " To rebuild it, waive this finding, set deleteBeforeReplace and run `pulumi up --replace URN`.";
  return `If it was changed elsewhere, run \`pulumi refresh\` first.${basis === "platform" ? rebuild : ""}`;
}

function fateOfWaiver({ waiver: { expires }, state, isTeams }: Match): string {
  if (state === "in force") return `Waived${isTeams ? " by the team" : ""}${expires ? ` until ${expires}` : ""}:`;
  const whose = isTeams ? "team's waiver" : "waiver";
  return state === "expired"
    ? `Its ${whose} expired on ${expires ?? ""}:`
    : `It has grown since its ${whose}, which says:`;
}
