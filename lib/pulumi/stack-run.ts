import type { PolicyResource, ResourceValidationArgs, StackValidationArgs } from "@pulumi/policy";
import { isDeepStrictEqual } from "node:util";
import { evaluatorFor } from "../api/evaluator";
import { declarationOf } from "../changes/identity";
import { levelOf, optionsOf, type Config } from "../config/config";
import { configureRule, type ConfiguredRule } from "../config/configured-rule";
import type { Evaluator } from "../engine/evaluator";
import type { RuleSet } from "../engine/rule-set";
import { Stream, type Arrival } from "../engine/stream";
import { Advisor } from "../fixes/advisor";
import { withObjectRead } from "../inputs/kubernetes";
import { linkDependencies, pulumiResource } from "../inputs/pulumi/values";
import { readModel } from "../model/read";
import type { Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import type { Finding } from "../rule/finding";
import { concerns, type Rule } from "../rule/rule";
import type { Props } from "../util/objects";
import type { FastPath } from "./fast-path";
import { behindProxies, Remediation } from "./remediate";
import type { Watched } from "./watch-engine";

interface Visit {
  readonly given: Resource;
  readonly arrival: Arrival;
  /** Holds the rules that have been called for it. A second call of one of them means that the URN has come again. */
  readonly judgedBy: Set<Rule>;
}

/** Joins Pulumi's callbacks, one for each policy and resource and in any interleaving, into one stream. */
export class StackRun {
  private readonly now = new Date();
  private readonly stream: Stream;
  private readonly advisor: Advisor;
  private whole: { readonly told: number; readonly evaluator: Evaluator } | undefined;
  private readonly visits = new Map<string, Visit>();
  private readonly configuredRules = new Map<Rule, ConfiguredRule>();

  private readonly config: Config;
  /** Holds the resource that is being remediated, which every rule is asked about in turn. */
  private remediated: { readonly inputs: string; readonly remediation: Remediation } | undefined;

  constructor(
    private readonly rules: RuleSet,
    private readonly watched: Watched,
    private readonly fast?: FastPath,
  ) {
    this.config = watched.config();
    this.stream = new Stream(rules, this.now);
    this.advisor = new Advisor(() => this.evaluator(), this.stream.runner.findings);
  }

  remediate(rule: Rule, args: ResourceValidationArgs): Props | undefined {
    const configured = this.configuredRuleOf(rule, args, args.urn);
    const inputs = JSON.stringify([args.urn, behindProxies(args.props)]);
    if (this.remediated?.inputs !== inputs) {
      const remediation = new Remediation(args, (resource) => this.relativesOf(resource));
      this.remediated = { inputs, remediation };
    }
    return this.remediated.remediation.apply(configured, args, () => this.evaluator());
  }

  judge(rule: Rule, args: ResourceValidationArgs): Finding[] {
    const configured = this.configuredRuleOf(rule, args, args.urn);
    let visit = this.visits.get(args.urn);
    if (!visit || visit.judgedBy.has(rule)) visit = this.visit(args, visit);
    visit.judgedBy.add(rule);
    return this.advised(this.stream.judge(configured, visit.arrival));
  }

  /**
   * Gives false where the rule does not concern the resource, or no rule can judge it, as when it is only looked up.
   */
  hasJudged(rule: Rule, urn: string): boolean {
    const model = this.visits.get(urn)?.arrival.member?.model;
    return model !== undefined && concerns(rule, model);
  }

  finish(rule: Rule, args: StackValidationArgs): Finding[] {
    const own = args.resources.filter(({ type }) => isGkeonpremType(type));
    const [urn = own[0]?.urn] = this.visits.keys();
    if (urn === undefined) return [];
    for (const { urn, type } of own) {
      if (this.visits.has(urn)) continue;
      const given = pulumiResource(urn, type, {}, {});
      const arrival = this.stream.arrive(given, "Pulumi did not show it to the policies, as with an imported resource");
      this.visits.set(urn, { given, arrival, judgedBy: new Set() });
    }
    const configured = this.configuredRuleOf(rule, args, urn);
    let listed: Map<string, PolicyResource> | undefined;
    this.stream.followLinks(({ id }) => {
      listed ??= new Map(own.map((one) => [one.urn, one]));
      return linkDependencies(this.fast?.dependencies.get(id)?.() ?? dependenciesOf(listed.get(id)));
    });
    const findings = this.stream.finish(configured);
    this.advisor.refresh();
    return this.advised(findings);
  }

  private advised(findings: Finding[]): Finding[] {
    return findings.map((finding) => this.advisor.advised(finding));
  }

  /** Gives every rule under the pack's config. A rule that Pulumi has called is not set up a second time. */
  private evaluator(): Evaluator {
    if (this.whole?.told !== this.configuredRules.size) {
      const all = this.rules.all.map((rule) => ({
        ...(this.configuredRules.get(rule) ?? configureRule(rule, optionsOf(this.config, rule.id))),
        level: levelOf(rule, this.config, "production"),
      }));
      this.whole = {
        told: this.configuredRules.size,
        evaluator: evaluatorFor(this.rules.resolvedConfigOf(all), this.now),
      };
    }
    return this.whole.evaluator;
  }

  /** Gives its inventory entries, and the resources so far that have its parent's name, with their parents in turn. */
  private relativesOf(resource: Resource): Resource[] {
    const { fleet } = this.stream.runner;
    if (this.rules.fleet.id in this.config && levelOf(this.rules.fleet, this.config, "production") !== "disabled")
      this.configuredRuleOf(
        this.rules.fleet,
        { getConfig: <T>() => optionsOf(this.config, this.rules.fleet.id) as T },
        resource.id,
      );
    const model = readModel(resource);
    const name = model?.parent.peek?.name;
    const parents = name === undefined ? [] : fleet.clustersNamed(name);
    const above = parents.flatMap((one) => fleet.parentOf(one) ?? []);
    const entries = model ? this.stream.entries.ownOf(declarationOf(model)).map((entry) => entry.model) : [];
    return [...new Set([...above, ...parents, ...entries])].flatMap((one) =>
      one.resource.id === resource.id && !one.resource.entry ? [] : one.resource,
    );
  }

  private visit({ urn, type, props, provider }: ResourceValidationArgs, earlier: Visit | undefined): Visit {
    const read = this.fast?.decoded.get(urn) ?? pulumiResource(urn, type, unguarded(props), unguarded(provider?.props));
    const named = this.watched.autoNamed.has(urn) ? { ...read, isAutoNamed: true } : read;
    const [given = named] = [named].flatMap(withObjectRead);
    const arrival = earlier && isDeepStrictEqual(earlier.given, named) ? earlier.arrival : this.stream.arrive(given);
    const visit = { given: named, arrival, judgedBy: new Set<Rule>() };
    this.visits.set(urn, visit);
    this.advisor.refresh();
    return visit;
  }

  /** A pack's config is set once, before the first resource. */
  private configuredRuleOf(rule: Rule, args: Pick<StackValidationArgs, "getConfig">, urn: string): ConfiguredRule {
    let configured = this.configuredRules.get(rule);
    if (!configured) {
      // Pulumi applies the configured level, so the engine only has to tell what is waived from what is not.
      configured = configureRule(rule, args.getConfig<Props>(), "mandatory");
      this.configuredRules.set(rule, configured);
      if (rule === this.rules.fleet) this.stream.share(configured, urn);
    }
    return configured;
  }
}

/** The SDK's proxy throws on reading an unknown, but not on describing it. */
function unguarded(props: Props = {}): Props {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(props));
  return Object.fromEntries(descriptors.map(([key, { value }]) => [key, value as unknown]));
}

function dependenciesOf(resource: PolicyResource | undefined): Props {
  const entries = Object.entries(resource?.propertyDependencies ?? {});
  return Object.fromEntries(entries.map(([key, resources]) => [key, resources.map(({ urn }) => urn)]));
}
