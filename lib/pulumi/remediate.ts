import type { ResourceValidationArgs } from "@pulumi/policy";
import { advisorOf } from "../advice/check";
import { withValue, type Change } from "../advice/edited";
import { asPulumiSecret, pulumiResource } from "../inputs/pulumi/values";
import type { Resource } from "../model/resource";
import type { Proposal } from "../rule/proposal";
import type { Rule } from "../rule/rule";
import { runBatch } from "../run/batch";
import { fieldOf } from "../run/draft";
import type { Settings } from "../run/rule-set";
import { isObject, type Props } from "../util/objects";

/**
 * Switches the settings that a rule's blocking findings ask for. What it returns replaces all inputs, so it changes
 * them in place, where unknowns and secrets stay as they are.
 */
export function switchSettings(
  rule: Rule,
  { urn, type, props, provider }: ResourceValidationArgs,
  settings: Settings,
  parentsOf: (resource: Resource) => Resource[],
): Props | undefined {
  const inputs = behindProxies(props);
  const resource = pulumiResource(urn, type, withSecretsMarked(inputs), behindProxies(provider?.props ?? {}));
  const resources = [...parentsOf(resource), resource];
  const now = new Date();
  const alone = runBatch({ ...settings, all: settings.all.filter((setup) => setup.rule === rule) }, resources, now);
  const advisor = advisorOf({ ...alone, settings });
  const changes = alone.findings.flatMap((finding): readonly Change[] => {
    const proposals = alone.behind.draftOf(finding)?.edits ?? [];
    const isOwn = proposals.every((one) => isSwitch(one) && fieldOf(one.field).resource.id === urn);
    const advice = finding.rule === rule.id && finding.level === "mandatory" && isOwn && advisor.adviceOn(finding);
    return advice && !advice.onlyIfNew ? advice.changes : [];
  });
  if (changes.length === 0) return undefined;
  Object.assign(inputs, changes.reduce(withValue, inputs));
  return props;
}

function isSwitch(proposal: Proposal): boolean {
  if ("search" in proposal) return false;
  const { value, isSwitch = typeof value === "boolean" } = proposal;
  // No address or version is one word.
  return isSwitch && (typeof value === "boolean" || (typeof value === "string" && /^[a-z][\w-]*$/i.test(value)));
}

/** The SDK's proxies throw on an unknown, and hide which values are secret. */
function behindProxies(props: Props): Props {
  return props.__isSpecialProxy ? behindProxies(props.__getSpecialProxyTarget as Props) : props;
}

/** The SDK wraps a secret in an object of a class of its own. */
function withSecretsMarked(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSecretsMarked);
  if (!isObject(value)) return value;
  if (Object.getPrototypeOf(value) !== Object.prototype) return asPulumiSecret(withSecretsMarked(value.value));
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withSecretsMarked(inner)]));
}
