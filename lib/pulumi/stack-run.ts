import type { ResourceValidationArgs, StackValidationArgs } from "@pulumi/policy";
import { isDeepStrictEqual } from "node:util";
import { Advisor } from "../advice/advisor";
import type { Config } from "../config/config";
import { setUp, type Setup } from "../config/setup";
import { pulumiResource } from "../inputs/pulumi/values";
import { readModel } from "../model/read";
import type { Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import type { Finding } from "../rule/finding";
import type { Rule } from "../rule/rule";
import { RuleSet, type Settings } from "../run/rule-set";
import { Stream, type Arrival } from "../run/stream";
import type { Props } from "../util/objects";
import { switchSettings } from "./remediate";

interface Visit {
  readonly given: Resource;
  readonly arrival: Arrival;
  /** The rules that have been called for it. A second call of one of them means that the URN has come again. */
  readonly judgedBy: Set<Rule>;
}

/** Joins Pulumi's callbacks, one for each policy and resource and in any interleaving, into one stream. */
export class StackRun {
  private readonly stream: Stream;
  private readonly advisor: Advisor;
  private whole: { readonly told: number; readonly settings: Settings } | undefined;
  private readonly visits = new Map<string, Visit>();
  private readonly setups = new Map<Rule, Setup>();

  constructor(
    private readonly rules: RuleSet,
    private readonly config: Config,
    private readonly decoded?: ReadonlyMap<string, Resource>,
  ) {
    const now = new Date();
    this.stream = new Stream(rules, now);
    this.advisor = new Advisor(() => this.settings(), this.stream.core.findings, now);
  }

  remediate(rule: Rule, args: ResourceValidationArgs): Props | undefined {
    const own = setUp(rule, args.getConfig<Props>(), "mandatory");
    const settings = this.settings();
    const all = settings.all.map((setup) => (setup.rule === rule ? own : setup));
    return switchSettings(rule, args, { ...settings, all }, (resource) => this.parentsOf(resource));
  }

  judge(rule: Rule, args: ResourceValidationArgs): Finding[] {
    const setup = this.setupOf(rule, args, args.urn);
    let visit = this.visits.get(args.urn);
    if (!visit || visit.judgedBy.has(rule)) visit = this.visit(args, visit);
    visit.judgedBy.add(rule);
    return this.advised(this.stream.judge(setup, visit.arrival));
  }

  /** False for a resource that no rule could judge, such as a cluster that is only looked up. */
  hasRead(urn: string): boolean {
    return this.visits.get(urn)?.arrival.member !== undefined;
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
    const findings = this.stream.finish(this.setupOf(rule, args, urn));
    this.advisor.refresh();
    return this.advised(findings);
  }

  private advised(findings: Finding[]): Finding[] {
    return findings.map((finding) => this.advisor.advised(finding));
  }

  /** Every rule under the pack's config, which is parsed a second time only where there is advice to judge. */
  private settings(): Settings {
    const told = [...this.setups].filter(([{ id }]) => !(id in this.config)).map(([{ id }, { given }]) => [id, given]);
    if (this.whole?.told !== told.length)
      this.whole = {
        told: told.length,
        settings: this.rules.configure({ ...(Object.fromEntries(told) as Config), ...this.config }),
      };
    return this.whole.settings;
  }

  /** The resources so far that have the name of its cluster or admin cluster, and theirs in turn. */
  private parentsOf(resource: Resource): Resource[] {
    const name = readModel(resource)?.parent.peek?.name;
    const parents = [...this.visits.values()].flatMap(({ arrival: { member } }) =>
      name !== undefined && member?.identity.name === name && member.model.kind !== "pool" ? member.model : [],
    );
    const above = parents.flatMap((one) => this.stream.core.fleet.parentOf(one) ?? []);
    return [...new Set([...above, ...parents])].flatMap((one) =>
      one.resource.entry || one.resource.id === resource.id ? [] : one.resource,
    );
  }

  private visit({ urn, type, props, provider }: ResourceValidationArgs, earlier: Visit | undefined): Visit {
    const given = this.decoded?.get(urn) ?? pulumiResource(urn, type, unguarded(props), unguarded(provider?.props));
    const arrival = earlier && isDeepStrictEqual(earlier.given, given) ? earlier.arrival : this.stream.arrive(given);
    const visit = { given, arrival, judgedBy: new Set<Rule>() };
    this.visits.set(urn, visit);
    this.advisor.refresh();
    return visit;
  }

  /** A pack's config is set once, before the first resource. */
  private setupOf(rule: Rule, args: Pick<StackValidationArgs, "getConfig">, urn: string): Setup {
    let setup = this.setups.get(rule);
    if (!setup) {
      // Pulumi applies the configured level, so the engine only has to tell what is waived from what is not.
      setup = setUp(rule, args.getConfig<Props>(), "mandatory");
      this.setups.set(rule, setup);
      if (rule === this.rules.fleet) this.stream.share(setup, urn);
    }
    return setup;
  }
}

/** The SDK's proxy throws on reading an unknown, but not on describing it. */
function unguarded(props: Props = {}): Props {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(props));
  return Object.fromEntries(descriptors.map(([key, { value }]) => [key, value as unknown]));
}
