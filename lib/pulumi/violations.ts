import { causesOf, type Cause, type Status } from "../findings/causes";
import type { Findings } from "../findings/findings";
import { lastDayWithin, mayWaive } from "../findings/team-waivers";
import { fleetSettingsOf } from "../fleet/settings";
import { TEAM_WAIVERS_KEY } from "../inputs/pulumi/values";
import type { Finding } from "../rule/finding";
import { groupBy } from "../util/objects";
import { printable, quote, withoutCredentials } from "../util/printable";
import { list, shortened } from "../util/words";
import type { StackRules } from "./stack-rules";

const LONGEST_REASON = 80;
const MOST_NAMED = 5;

/** This is what Pulumi is told of one cause. */
export interface Violation {
  readonly finding: Finding;
  /** Holds every finding that it stands for, its own first. */
  readonly findings: readonly Finding[];
  readonly message: string;
}

/** Words findings for someone who did not install the pack, and sees nothing but their preview. */
export class Violations {
  private readonly said = new Set<string>();

  constructor(private readonly rules: StackRules) {}

  of(findings: readonly Finding[], behind: Findings): Violation[] {
    const status = (one: Finding): Status =>
      one.waiver ? "waived" : this.rules.blocks(one) ? "mandatory" : "advisory";
    return causesOf(findings, behind, { status }).flatMap((cause) =>
      // Pulumi stops only the resources that it is told of.
      (status(cause.findings[0]) === "mandatory" ? byResource(cause) : [cause]).map((one) =>
        this.violationOf(one, behind),
      ),
    );
  }

  private violationOf({ findings, echoes }: Cause, behind: Findings): Violation {
    const [finding, ...others] = findings;
    const { path, message, waiver, link } = finding;
    const start = path && `${path}: `;
    const mark = markOf(finding);
    const all = { finding, findings: [...findings, ...echoes] };
    const places = others.map((one) => `${printable(placeBeside(finding, one, behind))} ${markOf(one)}`);
    const more = others.length > 0 && `The same goes for ${list(places, MOST_NAMED)}.`;
    if (waiver) {
      const until = `waived${waiver.team ? " by the team" : ""}${waiver.expires ? ` until ${waiver.expires}` : ""}`;
      const count = others.length > 0 ? `, with ${others.length} more` : "";
      return {
        ...all,
        message: `${start}${until}${count}: ${shortened(printable(waiver.reason), LONGEST_REASON)} ${mark}`,
      };
    }
    const draft = behind.draftOf(finding);
    const source = draft?.oncePerRun || draft?.unwaivable ? undefined : (link ?? behind.ruleOf(finding)?.sources[0]);
    const lines = [
      `${start}${message} ${mark}`,
      more,
      source && `Read ${printable(source)}`,
      ...(this.rules.blocks(finding) && !draft?.unwaivable ? this.onException(findings, behind) : []),
    ];
    return { ...all, message: lines.filter(Boolean).join("\n") };
  }

  /** Says how to get an exception. What is the same for every finding is said with the first. */
  private onException(findings: Cause["findings"], behind: Findings): (string | false)[] {
    const { teamWaivers, contact } = fleetSettingsOf(this.rules.get(this.rules.rules.fleet));
    const once = (line: string): string | false => this.said.size < this.said.add(line).size && line;
    const [{ rule }] = findings;
    const waivable = mayWaive(teamWaivers, rule) ? findings.filter((one) => behind.teamNameFor(one) !== undefined) : [];
    const which = teamWaivers.rules.length > 0 ? "any finding that shows no line to waive it" : "any finding";
    const whom = contact ? printable(withoutCredentials(contact)) : "whoever set up this policy pack";
    const asking = `For an exception to ${which}, ask ${whom}`;
    if (!contact && teamWaivers.rules.length === 0)
      return [
        once(`${asking}. If that is you, add a waiver to its --policy-pack-config.`),
        this.rules.rules.byId(rule).basis === "practice" &&
          once("The pack's profiles/lab.json only warns of rules of good practice, such as this one."),
      ];

    const lastDay = lastDayWithin(teamWaivers, this.rules.now);
    const lineOf = (one: Finding, isExact: boolean): string => {
      const keys = [
        `rule: ${rule}`,
        `resource: ${printable(JSON.stringify(behind.teamNameFor(one)))}`,
        isExact && `finding: "${one.fingerprint}"`,
        'reason: "..."',
        lastDay && `expires: "${lastDay}"`,
      ];
      return `- { ${keys.filter(Boolean).join(", ")} }`;
    };
    const isExact = waivable.length <= MOST_NAMED + 1;
    const lines = [...new Set(waivable.map((one) => lineOf(one, isExact)))];
    const what = isExact ? "it" : "this rule for the resource, later faults too";
    return [
      lines.length > 0 && [`To waive ${what}:`, ...lines].join(lines.length > 1 ? "\n" : " "),
      lines.length > 0 &&
        once(
          `Such a line goes, with your reason, into the list ${TEAM_WAIVERS_KEY} under config in the stack's Pulumi.STACK.yaml.`,
        ),
      waivable.length < findings.length && once(asking),
    ];
  }
}

/** Says what tells a finding apart from the first of its cause. */
function placeBeside(first: Finding, one: Finding, behind: Findings): string {
  if (one.resource !== first.resource) return quote(one.waiveAs);
  const other = behind.fieldsOf(one).related.find(({ resource }) => resource.id !== one.resource)?.resource;
  return other ? `${one.path} against ${quote(other.name ?? other.id)}` : one.path;
}

const markOf = ({ fingerprint }: Finding): string => `[finding ${fingerprint}]`;

function byResource({ findings, echoes }: Cause): Cause[] {
  return [...groupBy(findings, ({ resource }) => resource)].map(([resource, own]) => ({
    findings: own,
    echoes: echoes.filter((one) => one.resource === resource),
  }));
}
