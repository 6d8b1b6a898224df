import type { ConfiguredRule } from "../config/configured-rule";
import type { DraftFinding } from "../findings/draft";
import type { Member } from "../fleet/member";
import { Version } from "../google/version";
import type { Field } from "../model/field";
import { fateOf, type Resource } from "../model/resource";
import { getOrCreate, once, type Props } from "../util/objects";
import type { CheckResult } from "./batch";
import type { ResolvedConfig } from "./rule-set";

type Judge = (resources: Resource[], rules: readonly ConfiguredRule[]) => Pick<CheckResult, "findings" | "behind">;

const pathOf = ({ keys }: Field<unknown>): string => `${keys.filter((key) => typeof key === "string").join(".")}.`;

/** Where the previous state is only a file and Google would have refused it, no cluster ever ran with the refused value. */
export class Repairs {
  constructor(
    private readonly members: readonly Member[],
    private readonly judge: Judge,
    private readonly config: ResolvedConfig,
  ) {}

  /** Makes a warning of a finding about a change to such a value. */
  soften(draft: DraftFinding): DraftFinding {
    const { previous, doubtful, fields } = draft;
    if (!previous || doubtful || !isOnlyAFile(previous)) return draft;
    const changed = pathOf(fields[0]);
    const refusal =
      changed !== "." &&
      this.refusals()
        .get(previous.props)
        ?.find(({ path }) => path.startsWith(changed));
    return refusal
      ? {
          ...draft,
          fix: "Make sure that the cluster was never created.",
          doubtful: `${refusal.rule} refuses the previous value, so no cluster should have run with it`,
        }
      : draft;
  }

  /** The previous files are judged once, and only when a change would block. A waived fault is one that a cluster has. */
  private readonly refusals = once(() => {
    const files = this.members.flatMap(({ model: { resource } }) =>
      resource.predecessor && isOnlyAFile(resource.predecessor) ? resource.predecessor : [],
    );
    const rules = this.config.all.filter(({ rule }) => rule.level === "mandatory" && rule.basis === "platform");
    const { findings, behind } = this.judge(
      [...new Set(files)].map((one) => ({ ...one, fate: "kept" })),
      rules,
    );
    const refusals = new Map<Props, { rule: string; path: string }[]>();
    for (const finding of findings.filter(({ doubtful, waiver }) => !doubtful && !waiver)) {
      const [subject, ...related] = behind.draftOf(finding)?.fields ?? [];
      const fields = finding.rule === this.config.notChecked.rule.id ? [] : [subject, ...related];
      for (const field of fields)
        if (field && !(field.peek instanceof Version))
          getOrCreate(refusals, field.resource.props, () => []).push({ rule: finding.rule, path: pathOf(field) });
    }
    return refusals;
  });
}

function isOnlyAFile(resource: Resource): boolean {
  return !resource.isState && !resource.entry && ["unknown", "created"].includes(fateOf(resource));
}
