import type { ResourceValidationArgs, StackValidationArgs } from "@pulumi/policy";
import { isDeepStrictEqual } from "node:util";
import type { Finding } from "../run/finding";
import type { Rule } from "../rule/rule";
import { Run } from "../run/run";
import { setUp, type Setup } from "../config/setup";
import { pulumiResource } from "../inputs/pulumi/values";
import type { Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import type { Props } from "../util/objects";

interface Arrival {
  readonly resource: Resource;
  /** The rules that have been called for it. A second call of one of them means that the URN has come again. */
  readonly judgedBy: Set<Rule>;
}

/** Joins Pulumi's callbacks, one for each policy and resource and in any interleaving, into one run of the engine. */
export class StackRun {
  private readonly run = new Run({ now: new Date(), showOnArrival: true });
  private readonly arrivals = new Map<string, Arrival>();
  private readonly setups = new Map<Rule, Setup>();

  constructor(private readonly decoded?: ReadonlyMap<string, Resource>) {}

  judge(rule: Rule, args: ResourceValidationArgs): Finding[] {
    const setup = this.setupOf(rule, args, args.urn);
    let arrival = this.arrivals.get(args.urn);
    if (!arrival || arrival.judgedBy.has(rule)) arrival = this.arrive(args, arrival);
    arrival.judgedBy.add(rule);
    return this.run.judge([setup], arrival.resource);
  }

  finish(rule: Rule, args: StackValidationArgs): Finding[] {
    const own = args.resources.filter(({ type }) => isGkeonpremType(type));
    const [urn] = [...this.arrivals.keys(), own[0]?.urn];
    if (urn === undefined) return [];
    for (const { urn, type } of own) {
      if (this.arrivals.has(urn)) continue;
      const resource = pulumiResource(urn, type, {}, {});
      this.arrivals.set(urn, { resource, judgedBy: new Set() });
      this.run.roster.addUnread(resource, "Pulumi did not show it to the policies, as with an imported resource");
    }
    return this.run.finish(this.setupOf(rule, args, urn));
  }

  private arrive({ urn, type, props, provider }: ResourceValidationArgs, earlier: Arrival | undefined): Arrival {
    const fresh = this.decoded?.get(urn) ?? pulumiResource(urn, type, unguarded(props), unguarded(provider?.props));
    const resource = earlier && isDeepStrictEqual(earlier.resource, fresh) ? earlier.resource : fresh;
    if (resource !== earlier?.resource) this.run.roster.add(resource);
    const arrival = { resource, judgedBy: new Set<Rule>() };
    this.arrivals.set(urn, arrival);
    return arrival;
  }

  /** A pack's config is set once, before the first resource. */
  private setupOf(rule: Rule, args: Pick<StackValidationArgs, "getConfig">, urn: string): Setup {
    let setup = this.setups.get(rule);
    if (!setup) {
      // Pulumi applies the configured level, so the engine only has to tell what is waived from what is not.
      setup = setUp(rule, args.getConfig<Props>(), "mandatory");
      this.setups.set(rule, setup);
      const stack = `${urn.split("::", 2).join("::")}::`;
      if (rule.fleet) this.run.roster.share(setup, ({ id }) => id.startsWith(stack));
    }
    return setup;
  }
}

/** The SDK's proxy throws on reading an unknown, but not on describing it. */
function unguarded(props: Props = {}): Props {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(props));
  return Object.fromEntries(descriptors.map(([key, { value }]) => [key, value as unknown]));
}
