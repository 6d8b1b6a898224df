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
    const placeOf = (one: Finding): string => (one.resource === finding.resource ? one.path : quote(one.waiveAs));
    const places = others.map((one) => `${printable(placeOf(one))} ${markOf(one)}`);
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
  private onException([finding, ...others]: Cause["findings"], behind: Findings): (string | false)[] {
    const { teamWaivers, contact } = fleetSettingsOf(this.rules.get(this.rules.rules.fleet));
    const once = (line: string): string | false => this.said.size < this.said.add(line).size && line;
    const name = behind.teamNameFor(finding);
    if (name === undefined || !mayWaive(teamWaivers, finding.rule)) {
      const whom = contact ? printable(withoutCredentials(contact)) : "whoever runs this policy pack";
      return [once(`For an exception to a finding that has no waiver line, ask: ${whom}`)];
    }
    const lastDay = lastDayWithin(teamWaivers, this.rules.now);
    const keys = [
      `rule: ${finding.rule}`,
      `resource: ${printable(JSON.stringify(name))}`,
      others.length === 0 && `finding: "${finding.fingerprint}"`,
      "reason: ...",
      lastDay && `expires: "${lastDay}"`,
    ];
    return [
      `To waive it: - { ${keys.filter(Boolean).join(", ")} }`,
      once(
        `Such a line goes, with your reason, into the list ${TEAM_WAIVERS_KEY} under config in the stack's Pulumi.STACK.yaml.`,
      ),
    ];
  }
}

const markOf = ({ fingerprint }: Finding): string => `[finding ${fingerprint}]`;

function byResource({ findings, echoes }: Cause): Cause[] {
  return [...groupBy(findings, ({ resource }) => resource)].map(([resource, own]) => ({
    findings: own,
    echoes: echoes.filter((one) => one.resource === resource),
  }));
}
