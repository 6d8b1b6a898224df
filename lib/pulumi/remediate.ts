import type { ResourceValidationArgs } from "@pulumi/policy";
import { evaluatorFor } from "../api/evaluator";
import { declarationOf } from "../changes/identity";
import type { ConfiguredRule } from "../config/configured-rule";
import type { Evaluator } from "../engine/evaluator";
import { RuleRunner } from "../engine/rule-runner";
import { fieldOf } from "../findings/draft";
import { Advisor } from "../fixes/advisor";
import { withValue, type FieldEdit } from "../fixes/edited";
import type { Member } from "../fleet/member";
import { asPulumiSecret, pulumiResource } from "../inputs/pulumi/values";
import { withOwnEntry } from "../inventory/entries";
import { readModel } from "../model/read";
import type { Resource } from "../model/resource";
import type { CandidateEdit } from "../rule/candidate-edit";
import { isObject, type Props } from "../util/objects";

/** Switches the settings of one resource that the rules' blocking findings ask for. */
export class Remediation {
  private readonly now = new Date();
  private readonly resource: Resource;
  private readonly relatives: readonly Resource[];
  /** Most rules propose nothing, which a call on this small fleet shows without a whole run. */
  private readonly probe: { readonly runner: RuleRunner; readonly member: Member } | undefined;

  constructor(
    { urn, type, props, provider }: ResourceValidationArgs,
    withChange: (resource: Resource) => Resource,
    relativesOf: (resource: Resource) => Resource[],
  ) {
    const inputs = withSecretsMarked(behindProxies(props));
    this.resource = withChange(pulumiResource(urn, type, inputs, behindProxies(provider?.props ?? {})));
    this.relatives = relativesOf(this.resource);
    const model = readModel(this.resource);
    if (!model) return;
    const runner = new RuleRunner([], this.now);
    const others = this.relatives.flatMap((one) => readModel(one) ?? []).map(declarationOf);
    const own = others.filter((one) => one.model.kind === model.kind);
    for (const one of others) if (!own.includes(one)) runner.fleet.add(one, true);
    this.probe = { runner, member: runner.admit(withOwnEntry(declarationOf(model), own)) };
  }

  /** What it returns replaces all inputs, so it changes them in place, where unknowns and secrets stay as they are. */
  apply(configured: ConfiguredRule, { props }: ResourceValidationArgs, evaluator: () => Evaluator): Props | undefined {
    const changes = this.proposesSwitch(configured) ? this.changesOf(configured, evaluator()) : [];
    if (changes.length === 0) return undefined;
    const inputs = behindProxies(props);
    Object.assign(inputs, changes.reduce(withValue, inputs));
    return props;
  }

  private proposesSwitch(configured: ConfiguredRule): boolean {
    if (!this.probe) return false;
    const { runner, member } = this.probe;
    const drafts = [...runner.alone(configured, member)];
    for (const when of ["onArrival", "atEnd"] as const)
      runner.across(configured, member, when, (draft) => drafts.push(draft));
    return drafts.some(({ edits }) => edits?.some(isSwitch));
  }

  private changesOf(own: ConfiguredRule, { config }: Evaluator): FieldEdit[] {
    const all = config.all.map((configured) => (configured.rule === own.rule ? own : configured));
    const evaluator = evaluatorFor({ ...config, all }, this.now);
    const alone = evaluator.evaluatePart([...this.relatives, this.resource], [own]);
    const advisor = new Advisor(() => evaluator, alone.behind);
    return alone.findings.flatMap((finding): readonly FieldEdit[] => {
      const candidates = alone.behind.draftOf(finding)?.edits ?? [];
      const isOwn = candidates.every((one) => isSwitch(one) && fieldOf(one.field).resource.id === this.resource.id);
      const advice =
        finding.rule === own.rule.id && finding.level === "mandatory" && isOwn && advisor.adviceOn(finding);
      return advice && !advice.onlyIfNew ? advice.changes : [];
    });
  }
}

function isSwitch(candidate: CandidateEdit): boolean {
  if ("search" in candidate) return false;
  const { value, isSwitch = typeof value === "boolean" } = candidate;
  // No address or version is one word.
  return isSwitch && (typeof value === "boolean" || (typeof value === "string" && /^[a-z][\w-]*$/i.test(value)));
}

/** The SDK's proxies throw on an unknown, and hide which values are secret. */
export function behindProxies(props: Props): Props {
  return props.__isSpecialProxy ? behindProxies(props.__getSpecialProxyTarget as Props) : props;
}

/** The SDK wraps a secret in an object of a class of its own. */
function withSecretsMarked(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSecretsMarked);
  if (!isObject(value)) return value;
  if (Object.getPrototypeOf(value) !== Object.prototype) return asPulumiSecret(withSecretsMarked(value.value));
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withSecretsMarked(inner)]));
}
