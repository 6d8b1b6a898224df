import type { ResourceValidationArgs } from "@pulumi/policy";
import { advisorOf } from "../advice/check";
import { withValue, type Change } from "../advice/edited";
import { asPulumiSecret, pulumiResource } from "../inputs/pulumi/values";
import type { Resource } from "../model/resource";
import type { Proposal } from "../rule/proposal";
import { runBatch } from "../run/batch";
import { fieldOf } from "../run/draft";
import { withOnlyEntries, type Settings } from "../run/rule-set";
import { isObject, type Props } from "../util/objects";
import type { Setup } from "../config/setup";
import { declarationOf } from "../fleet/identity";
import { withEntryAsPrevious } from "../fleet/inventory/entries";
import type { Member } from "../fleet/member";
import { readModel } from "../model/read";
import { Core } from "../run/core";

/** Switches the settings of one resource that the rules' blocking findings ask for. */
export class Remediation {
  private readonly now = new Date();
  private readonly resource: Resource;
  private readonly relatives: readonly Resource[];
  /** Most rules propose nothing, which a call on this small fleet shows without a whole run. */
  private readonly probe: { readonly core: Core; readonly member: Member } | undefined;

  constructor({ urn, type, props, provider }: ResourceValidationArgs, relativesOf: (resource: Resource) => Resource[]) {
    const inputs = withSecretsMarked(behindProxies(props));
    this.resource = pulumiResource(urn, type, inputs, behindProxies(provider?.props ?? {}));
    this.relatives = relativesOf(this.resource);
    const model = readModel(this.resource);
    if (!model) return;
    const core = new Core([], this.now);
    const others = this.relatives.flatMap((one) => readModel(one) ?? []).map(declarationOf);
    const own = others.filter((one) => one.model.kind === model.kind);
    for (const one of others) if (!own.includes(one)) core.fleet.add(one, true);
    this.probe = { core, member: core.admit(withEntryAsPrevious(declarationOf(model), own)) };
  }

  /** What it returns replaces all inputs, so it changes them in place, where unknowns and secrets stay as they are. */
  apply(setup: Setup, { props }: ResourceValidationArgs, settings: () => Settings): Props | undefined {
    const changes = this.proposesSwitch(setup) ? this.changesOf(setup, settings()) : [];
    if (changes.length === 0) return undefined;
    const inputs = behindProxies(props);
    Object.assign(inputs, changes.reduce(withValue, inputs));
    return props;
  }

  private proposesSwitch(setup: Setup): boolean {
    if (!this.probe) return false;
    const { core, member } = this.probe;
    const drafts = [...core.alone(setup, member)];
    for (const when of ["onArrival", "atEnd"] as const) core.across(setup, member, when, (draft) => drafts.push(draft));
    return drafts.some(({ edits }) => edits?.some(isSwitch));
  }

  private changesOf(own: Setup, whole: Settings): Change[] {
    const settings = withOnlyEntries(whole, this.relatives);
    const all = settings.all.map((setup) => (setup.rule === own.rule ? own : setup));
    const resources = [...this.relatives.filter(({ entry }) => !entry), this.resource];
    const alone = runBatch({ ...settings, all: [own] }, resources, this.now);
    const advisor = advisorOf({ ...alone, settings: { ...settings, all } });
    return alone.findings.flatMap((finding): readonly Change[] => {
      const proposals = alone.behind.draftOf(finding)?.edits ?? [];
      const isOwn = proposals.every((one) => isSwitch(one) && fieldOf(one.field).resource.id === this.resource.id);
      const advice =
        finding.rule === own.rule.id && finding.level === "mandatory" && isOwn && advisor.adviceOn(finding);
      return advice && !advice.onlyIfNew ? advice.changes : [];
    });
  }
}

function isSwitch(proposal: Proposal): boolean {
  if ("search" in proposal) return false;
  const { value, isSwitch = typeof value === "boolean" } = proposal;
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
