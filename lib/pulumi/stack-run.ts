import type { PolicyResource, ResourceValidationArgs, StackValidationArgs } from "@pulumi/policy";
import type { Declared } from "../changes/past";
import type { RuleSet } from "../engine/rule-set";
import { fleetSettingsOf } from "../fleet/settings";
import {
  hasServerOutputs,
  linkDependencies,
  pulumiResource,
  TEAM_WAIVERS_KEY,
  teamListIn,
} from "../inputs/pulumi/values";
import { sensitive, type Resource, type TeamList } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import { needsState, type Rule } from "../rule/rule";
import { objectAt, type Props } from "../util/objects";
import { behindProxies, Remediation } from "./remediate";
import { StackJudge, type Listed, type Verdict } from "./stack-judge";
import { StackRules } from "./stack-rules";
import { runningStack } from "./state/stack-name";
import type { StackState } from "./state/stack-state";
import type { Violation } from "./violations";
import type { Watched } from "./watch-engine";

/** A run that reads no state answers at once, as a unit test expects. */
export type Answer<T> = T | Promise<T>;

type Call = Pick<StackValidationArgs, "getConfig">;

/** Joins Pulumi's callbacks, one for each policy and resource and in any interleaving, and reads the state between them. */
export class StackRun {
  private readonly rules: StackRules;
  private readonly judge: StackJudge;
  private state: StackState | undefined;
  /** Calls wait here in their order, so that none sees a state that is half read. */
  private queue: Promise<unknown> = Promise.resolve();
  private conclusion: Verdict | undefined;
  /** Holds the resource that is being remediated, which every rule is asked about in turn. */
  private remediated: { readonly inputs: string; readonly remediation: Remediation } | undefined;

  /** The run starts with the first call that brings a gkeonprem resource, whose URN is given. */
  constructor(
    ruleSet: RuleSet,
    first: { readonly rule: Rule; readonly args: Call; readonly urn: string },
    private readonly watched: Watched,
  ) {
    this.rules = new StackRules(ruleSet, watched.config, new Date());
    this.rules.add(first.rule, () => first.args.getConfig<Props>());
    const { env } = process;
    const name = runningStack(env, first.urn);
    const isPreview = env.PULUMI_NODEJS_DRY_RUN === "true";
    const operation = name && (isPreview ? "preview" : "update");
    this.judge = new StackJudge(this.rules, first.urn, operation, teamListOf(env, watched));
    const fleet = this.rules.get(ruleSet.fleet);
    // The switch holds even where the rule is off, or its other options are wrong.
    if (!name || !ruleSet.all.some(needsState) || fleet.given.readState === false) return;
    // A refresh or a destroy that runs the program lists the resources at its end, and asks about none.
    if ("resources" in first.args) return;
    const globs = fleet.level !== "disabled" && fleet.options ? fleetSettingsOf(fleet).stacks : [];
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- a stack without clusters must not pay for loading it
    const { StackState } = require("./state/stack-state") as typeof import("./state/stack-state");
    const state = (this.state = new StackState(name, env, this.rules.now, isPreview));
    this.queue = state.read(globs).then(() => this.judge.restart(state.sight));
  }

  remediate(rule: Rule, args: ResourceValidationArgs): Answer<Props | undefined> {
    const remediate = (): Props | undefined => {
      this.noteRule(rule, args);
      const inputs = JSON.stringify([args.urn, behindProxies(args.props)]);
      if (this.remediated?.inputs !== inputs) {
        const withChange = (resource: Resource): Resource =>
          this.judge.withChange({ resource, aliases: aliasesIn(args) });
        const remediation = new Remediation(args, withChange, (resource) => this.judge.relativesOf(resource));
        this.remediated = { inputs, remediation };
      }
      return this.remediated.remediation.apply(this.rules.get(rule), args, () => this.rules.evaluator());
    };
    return this.state ? this.inTurn(remediate) : remediate();
  }

  validate(rule: Rule, args: ResourceValidationArgs): Answer<Violation[]> {
    const { judge, state } = this;
    const arriving = (): Declared | undefined => {
      this.noteRule(rule, args);
      return judge.awaiting(rule, args.urn) ? undefined : this.declared(args);
    };
    if (!state) {
      const declared = arriving();
      if (declared) judge.arrive(declared);
      return judge.judge(rule, args.urn).tell(rule);
    }
    return this.inTurn(async () => {
      const declared = arriving();
      if (declared && judge.needsDecryption(declared)) await state.decrypt();
      if (declared) judge.arrive(declared);
      return this.tell(rule, await this.confirmed(state, () => judge.judge(rule, args.urn)), args.urn);
    });
  }

  hasJudged(rule: Rule, urn: string): boolean {
    return this.judge.hasJudged(rule, urn);
  }

  /** `urn` is that of any of the stack's gkeonprem resources. */
  finish(rule: Rule, args: StackValidationArgs, urn: string): Answer<Violation[]> {
    const { judge, state } = this;
    if (!state) {
      this.noteRule(rule, args);
      return (this.conclusion ??= judge.conclude(this.listed(args))).tell(rule);
    }
    return this.inTurn(async () => {
      this.noteRule(rule, args);
      if (!this.conclusion) {
        const listed = this.listed(args);
        const doubt = judge.missesAny(listed) ? await state.absenceDoubt() : undefined;
        this.conclusion = await this.confirmed(state, () => judge.conclude(listed, doubt));
      }
      return this.tell(rule, this.conclusion, urn);
    });
  }

  /** Judges again for as long as that rests on a secret that can be had, or on a kept stack that has changed. */
  private async confirmed(state: StackState, judge: () => Verdict): Promise<Verdict> {
    for (;;) {
      const verdict = judge();
      if (verdict.needsDecryption && (await state.decrypt())) continue;
      if (verdict.blockingEntries.length === 0 || !(await state.confirm(verdict.blockingEntries))) return verdict;
      this.judge.restart(state.sight);
    }
  }

  private tell(rule: Rule, verdict: Verdict, urn: string): Violation[] {
    const unread = rule === this.rules.rules.notChecked ? (this.state?.takeUnread() ?? []) : [];
    return unread.length > 0 ? [...this.judge.onUnread(unread, urn), ...verdict.tell(rule)] : verdict.tell(rule);
  }

  private inTurn<T>(work: () => Answer<T>): Promise<T> {
    const answer = this.queue.then(work);
    this.queue = answer.catch(() => undefined);
    return answer;
  }

  private noteRule(rule: Rule, args: Call): void {
    if (!this.rules.add(rule, () => args.getConfig<Props>())) return;
    this.conclusion = undefined;
    if (rule === this.rules.rules.fleet) this.judge.restart();
  }

  private declared(args: ResourceValidationArgs): Declared {
    const { urn, type, props, provider } = args;
    const { opts }: Partial<ResourceValidationArgs> = args;
    const read =
      this.watched.decoded.get(urn) ??
      withoutMarks(pulumiResource(urn, type, unguarded(props), unguarded(provider?.props)));
    const resource = {
      ...read,
      protect: opts?.protect === true,
      ...(this.watched.autoNamed.has(urn) && { isAutoNamed: true }),
    };
    return { resource, aliases: aliasesIn(args), ignoreChanges: opts?.ignoreChanges };
  }

  private listed({ resources }: StackValidationArgs): Listed[] {
    if (this.watched.listed) return this.watched.listed;
    return resources
      .filter(({ type }) => isGkeonpremType(type))
      .map((one) => ({
        urn: one.urn,
        type: one.type,
        wiredTo: linkDependencies(dependenciesOf(one)),
        hasServerOutputs: hasServerOutputs((key) => unguarded(one.props)[key]),
      }));
  }
}

/** The SDK has stripped the marks, so under Pulumi any value may be a secret. A unit test has no stack and no secrets. */
function withoutMarks(resource: Resource): Resource {
  if (process.env.PULUMI_NODEJS_STACK === undefined) return resource;
  const entries = Object.entries(resource.props).map(([key, value]) => [key, sensitive(value)]);
  return { ...resource, props: Object.fromEntries(entries) as Props };
}

/** A unit test may leave the options out. */
function aliasesIn({ opts }: Partial<ResourceValidationArgs>): readonly string[] {
  return opts?.aliases ?? [];
}

/** The SDK's proxy throws on reading an unknown, but not on describing it. */
function unguarded(props: Props = {}): Props {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(props));
  return Object.fromEntries(descriptors.map(([key, { value }]) => [key, value as unknown]));
}

function dependenciesOf({ propertyDependencies = {} }: Partial<PolicyResource>): Props {
  const entries = Object.entries(propertyDependencies);
  return Object.fromEntries(entries.map(([key, resources]) => [key, resources.map(({ urn }) => urn)]));
}

/** Pulumi hands a pack its stack's config, with the secrets in it decrypted. A preview's JSON masks those. */
function teamListOf({ PULUMI_CONFIG = "" }: NodeJS.ProcessEnv, { secretKeys }: Watched): TeamList | undefined {
  const list = PULUMI_CONFIG.includes(TEAM_WAIVERS_KEY) ? teamListIn(objectAt(JSON.parse(PULUMI_CONFIG))) : undefined;
  if (!list || !secretKeys) return list && { ...list, secrecy: "unknown" };
  return secretKeys.includes(TEAM_WAIVERS_KEY) ? { written: undefined, secrecy: "secret" } : list;
}
