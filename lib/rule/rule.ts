import type * as z from "zod";
import type { Tables } from "../google/tables";
import type { Address } from "../model/address";
import type { Cluster } from "../model/cluster";
import type { Field } from "../model/field";
import type { NodePool } from "../model/node-pool";
import type { Model } from "../model/read";
import type { Platform } from "../model/resource-types";
import type { IpRange } from "../net/ip-range";
import type { Props } from "../util/objects";
import type { CandidateEdit } from "./candidate-edit";
import type { Example } from "./example";
import { schemasOf, type Option } from "./options";
import { CHECKS, refuseIfMiswritten } from "./validate";

export type Level = "mandatory" | "advisory" | "disabled";
export type Severity = "low" | "medium" | "high" | "critical";

/**
 * With `platform`, Google, Kubernetes or the provider refuses it, or the cluster breaks. With `practice` it works, but
 * is unwise.
 */
export type Basis = "platform" | "practice";

/** A finding points at one of these. */
export type Subject = Field<unknown> | Address;

export interface Details {
  /**
   * Holds the other fields that make the fault. They go into the fingerprint, and a waiver may name their resources.
   */
  readonly related?: readonly Subject[];
  /** Replaces the rule's general fix. */
  readonly fix?: string;
  /** Holds what would mend the fault, made together. */
  readonly edits?: readonly CandidateEdit[];
  /** Holds the fault in words that give no value away, for where one is sensitive. */
  readonly withoutValues?: string;
  /** Tells apart findings of one rule on the same fields and values. */
  readonly aspect?: string;
  /** @internal The finding is dropped where an earlier rule has reported the same malformed field. */
  readonly unlessReported?: true;
  /** @internal A rule's findings with the same text here are told as one, whatever their values. */
  readonly cause?: string;
  /** @internal A route keeps clear of it, although it only warns. */
  readonly shapesRoutes?: true;
  /** This page tells of this very fault, where the rule's sources tell of many. */
  readonly link?: string;
  /** @internal These rules could not run. */
  readonly rules?: readonly string[];
  /** The finding is about the run, not the resource, and is shown once. */
  readonly oncePerRun?: boolean;
  /** The finding only warns, whatever the rule's level. A text says why, as in `the pool may be in another stack`. */
  readonly doubtful?: boolean | string;
  /** Says how far a limit is missed. A baseline then waives the fault at any value, until that amount grows. */
  readonly extent?: { readonly of: string; readonly amount: number };
  /** @internal The fault is a sum that is too large, as every finding of `totals` is. */
  readonly isTooLarge?: boolean;
  /** Holds the fields of the previous state that make the fault. A baseline waives no change from other values. */
  readonly was?: readonly Subject[];
}

export type Report = (subject: Subject, message: string, details?: Details) => void;

export interface Context<Options = Props> {
  readonly report: Report;
  readonly options: Options;
  readonly now: Date;
  /** Holds Google's releases and known issues, with the rows that the config adds. */
  readonly tables: Tables;
  /** @internal It is missing where a check is asked about a resource that is in no fleet. */
  readonly fleet?: {
    parentOf(model: Model): Model | undefined;
    /** Says why the rule leaves a cluster alone although it has options, for a note in the report. */
    passOver(model: Model, why: string): void;
  };
}

/** In a clash, two resources of one site share an address or a hostname, or one's range holds the other's address. */
export interface Clash {
  readonly later: Model;
  readonly earlier: Model;
  /** Both are one cluster or its pools. */
  readonly sameCluster: boolean;
}

export interface Named {
  /** These pairs of user clusters have one name, project and location. */
  readonly namesakes: readonly (readonly [later: Model, earlier: Model])[];
  /** This earlier declaration is, or may be, the same cloud resource, and neither supersedes the other. */
  readonly duplicate?: Model;
  /** It is set for a pool whose cluster is not in sight after the last resource, and holds the clusters of that name. */
  readonly unfitParents?: readonly Model[];
}

/** This is a number for one pool, or undefined when it cannot be read. Define it once: sums are cached by function. */
export type Measure = (pool: NodePool) => number | undefined;

export interface Sum {
  /** This is the sum over the pools that could be measured. */
  readonly atLeast: number;
  /** It is undefined while any pool could not be measured. */
  readonly exact: number | undefined;
  /** Holds the few pools that add most to it, for a message that shows the sum. */
  readonly terms: readonly { readonly pool: NodePool; readonly amount: number }[];
}

/** Holds what belongs to a cluster, as far as it is in sight. */
export interface Family {
  readonly pools: number;
  readonly userClusters: number;
  /** The change destroys these pools of the cluster. */
  readonly deletedPools?: readonly NodePool[];
  sum(measure: Measure): Sum;
  /** @internal Says how many control plane nodes its user clusters certainly run in it, under kubeception. */
  readonly hostedNodes: () => number;
}

export interface AddressSpace {
  readonly within?: readonly IpRange[];
  readonly taken?: readonly IpRange[];
}

/** A rule has one or more of these. The engine calls each for whatever it applies to. */
export interface Checks<Options> {
  readonly resource?: (resource: Model, context: Context<Options>) => void;
  readonly cluster?: (cluster: Cluster, context: Context<Options>) => void;
  readonly pool?: (pool: NodePool, context: Context<Options>) => void;
  /** Is called with a pool and its cluster, once both have arrived. */
  readonly poolOf?: (pool: NodePool, cluster: Cluster, context: Context<Options>) => void;
  /** Is called with a user cluster and its admin cluster, once both have arrived. */
  readonly userOf?: (user: Cluster, admin: Cluster, context: Context<Options>) => void;
  readonly clash?: (clash: Clash, context: Context<Options>) => void;
  /** Is called whenever a cluster's family grows. It suits limits that more resources can only exceed further. */
  readonly totals?: (cluster: Cluster, family: Family, context: Context<Options>) => void;
  /** Is called after the last resource. It suits something missing, which a later resource might have brought. */
  readonly finalTotals?: (cluster: Cluster, family: Family, context: Context<Options>) => void;
  /** @internal Is called with a resource and those that its name or its link brings up, as it arrives and after the last one. */
  readonly named?: (resource: Model, others: Named, context: Context<Options>) => void;
  /** @internal Tells the search for a new pod or service range where it may look, and what it must keep clear of. */
  readonly addressSpace?: (cluster: Cluster, range: Address, options: Options) => AddressSpace;
  /** Is called with a resource and its previous state, which comes from the input, its stack or its inventory entry. */
  readonly change?: (after: Model, before: Model, context: Context<Options>) => void;
  /** Is called with a resource that the change creates or replaces. */
  readonly creation?: (resource: Model, context: Context<Options>) => void;
  /** Is called with a resource as it was, when the change destroys or replaces it. */
  readonly deletion?: (resource: Model, context: Context<Options>) => void;
}

interface Description {
  readonly id: string;
  /** Says what holds when the rule passes. */
  readonly summary: string;
  /** Holds the faults in full, where the summary cannot list them. */
  readonly finds?: readonly string[];
  readonly why: string;
  readonly fix: string;
  readonly level: Level;
  readonly severity: Severity;
  readonly basis: Basis;
  readonly sources: readonly string[];
  /** Its checks are called only for the resources of this platform, or for those of cluster files. */
  readonly only?: { readonly platform?: Platform; readonly ownFormats?: true };
  readonly example?: Example;
  /** @internal Names the options that can only make it find less, so that its silence without them proves a repair. */
  readonly loosening?: readonly string[];
  /** @internal Rules with the same text here tell of one fault where they report one field, and only the gravest is shown. */
  readonly sharedFault?: string;
  /** @internal Every pack has this rule, or a changed copy of it. */
  readonly isRequired?: true;
  /** @internal It reads the releases and known issues that a config adds. */
  readonly readsAddedRows?: true;
}

export type OptionSchemas = Record<string, z.ZodType>;
type DeclaredOptions = Record<string, z.ZodType | Option<unknown>>;
export type OptionsOf<Schemas extends DeclaredOptions> = {
  readonly [Name in keyof Schemas]: Schemas[Name] extends Option<infer T> ? T : z.output<Schemas[Name]>;
};

export interface RuleDefinition<Schemas extends DeclaredOptions> extends Description, Checks<OptionsOf<Schemas>> {
  /** A zod schema for each option gives its type, default, JSON Schema and error message. */
  readonly options?: Schemas;
}

export interface Rule extends Description, Checks<Props> {
  readonly options: OptionSchemas;
  /** Values that stand in for the options' own defaults. */
  readonly presets: Props;
  readonly topic?: string;
}

export function defineRule<Schemas extends DeclaredOptions>(definition: RuleDefinition<Schemas>): Rule {
  const { id, options = {} } = definition;
  if (!/^[a-z][a-z\d-]*$/.test(id) || id === "all") throw new Error(`"${id}" cannot be a rule id: use kebab-case`);
  if ("safeParse" in options)
    throw new Error(`${id}: options is a plain object with a schema for each, as in { most: z.number() }`);
  for (const reserved of ["waivers", "enforcementLevel"]) {
    if (reserved in options) throw new Error(`${id}: every rule has "${reserved}", so no option can have that name`);
  }
  // The engine parses the options with these very schemas before it calls a check.
  const rule = { ...definition, options: schemasOf(options), presets: {} } as Rule;
  refuseIfMiswritten(rule);
  return rule;
}

/** Gives the rule with other defaults, for an organization's own pack. A config still overrides them. */
export function withDefaults(rule: Rule, defaults: { level?: Level; options?: Props }): Rule {
  return { ...rule, level: defaults.level ?? rule.level, presets: { ...rule.presets, ...defaults.options } };
}

function hasCheck(rule: Rule, test: (check: (typeof CHECKS)[keyof Checks<Props>]) => boolean): boolean {
  return Object.entries(CHECKS).some(([name, check]) => rule[name as keyof Checks<Props>] !== undefined && test(check));
}

/** Tells whether the rule needs more than one resource. */
export function looksAcross(rule: Rule): boolean {
  return hasCheck(rule, ({ needs }) => needs === "others");
}

/** Tells whether the rule judges what a change does. */
export function looksAtChanges(rule: Rule): boolean {
  return hasCheck(rule, ({ needs }) => needs === "change");
}

/** Tells whether the rule can have anything to say about the resource. */
export function concerns(rule: Rule, model: Model): boolean {
  const kind = model.kind === "pool" ? "pool" : "cluster";
  return rule.id === "not-checked" || (isAbout(rule, model) && hasCheck(rule, ({ only = kind }) => only === kind));
}

/** Tells whether the rule has a use for its stack's past or for the other stacks. */
export function needsState(rule: Rule): boolean {
  return looksAcross(rule) || looksAtChanges(rule);
}

/** Tells whether the resource is within the rule's `only`. */
export function isAbout({ only }: Rule, { platform, dialect }: Model): boolean {
  return !only || ((only.platform ?? platform) === platform && (!only.ownFormats || dialect.isOwnFormat));
}
