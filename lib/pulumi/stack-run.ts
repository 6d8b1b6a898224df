import type { ResourceValidationArgs, StackValidationArgs } from "@pulumi/policy";
import { isDeepStrictEqual } from "node:util";
import { setUp, type Setup } from "../config/setup";
import { pulumiResource } from "../inputs/pulumi/values";
import type { Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import type { Finding } from "../rule/finding";
import type { Rule } from "../rule/rule";
import { RuleSet } from "../run/rule-set";
import { Stream, type Arrival } from "../run/stream";
import type { Props } from "../util/objects";

interface Visit {
  readonly given: Resource;
  readonly arrival: Arrival;
  /** The rules that have been called for it. A second call of one of them means that the URN has come again. */
  readonly judgedBy: Set<Rule>;
}

/** Joins Pulumi's callbacks, one for each policy and resource and in any interleaving, into one stream. */
export class StackRun {
  private readonly stream: Stream;
  private readonly visits = new Map<string, Visit>();
  private readonly setups = new Map<Rule, Setup>();

  constructor(
    private readonly rules: RuleSet,
    private readonly decoded?: ReadonlyMap<string, Resource>,
  ) {
    this.stream = new Stream(rules, new Date());
  }

  judge(rule: Rule, args: ResourceValidationArgs): Finding[] {
    const setup = this.setupOf(rule, args, args.urn);
    let visit = this.visits.get(args.urn);
    if (!visit || visit.judgedBy.has(rule)) visit = this.visit(args, visit);
    visit.judgedBy.add(rule);
    return this.stream.judge(setup, visit.arrival);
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
    return this.stream.finish(this.setupOf(rule, args, urn));
  }

  private visit({ urn, type, props, provider }: ResourceValidationArgs, earlier: Visit | undefined): Visit {
    const given = this.decoded?.get(urn) ?? pulumiResource(urn, type, unguarded(props), unguarded(provider?.props));
    const arrival = earlier && isDeepStrictEqual(earlier.given, given) ? earlier.arrival : this.stream.arrive(given);
    const visit = { given, arrival, judgedBy: new Set<Rule>() };
    this.visits.set(urn, visit);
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
