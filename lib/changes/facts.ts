import { isDeepStrictEqual } from "node:util";
import type { Conditions, Facts, OperationId, PairCondition, Path, Range } from "../google/condition";
import { operations } from "../google/operations";
import type { Operation } from "../google/operations/row";
import { FEATURES } from "../google/operations/updates";
import { rangeOf } from "../google/version-range";
import type { Cluster } from "../model/cluster";
import { balancerOf, controlPlaneSize, isAdvancedOrNot, isAdvancedPreview } from "../model/cluster-facts";
import { watchReads, type Field } from "../model/field";
import { List } from "../model/list";
import { balancerPools } from "../model/node-pool";
import { fieldIn, isFilledIn, partsAt } from "../model/parts";
import { previousOf, type Model } from "../model/read";
import { fateOf, isNew } from "../model/resource";
import { IpRange } from "../net/ip-range";
import type { Family } from "../rule/rule";
import { changesBetween, removedFrom } from "./compare";

/** Holds what the condition that is being asked has found so far. Outside one, nothing is kept. */
let found: { fields: Field<unknown>[]; unreadVersion?: Field<unknown> } | undefined;

/** Gives the fields by which one of the conditions holds, or undefined if none does or if that cannot be told. */
export function fieldsBehind(conditions: Conditions["onChange"], it: Facts, other = it): Field<unknown>[] | undefined {
  const outer = found;
  try {
    for (const condition of typeof conditions === "function" ? [conditions] : (conditions ?? [])) {
      found = { fields: [] };
      if (!(condition satisfies PairCondition)(it, other)) continue;
      if (!found.unreadVersion) return found.fields;
      // An unknown version counts as unchecked only where it would decide.
      found.unreadVersion.need();
    }
    return undefined;
  } finally {
    found = outer;
  }
}

export function holds(conditions: Conditions["onChange"], it: Facts, other?: Facts): boolean {
  return fieldsBehind(conditions, it, other) !== undefined;
}

/** Asks a row's conditions of one kind, of a resource with its previous state or a relative. It gives undefined unless one holds. */
export function matchOf(
  key: keyof Conditions,
  conditions: Conditions["onChange"],
  model: Model,
  other: Model,
): { it: ModelFacts; fields: Field<unknown>[] } | undefined {
  const it = new ModelFacts(model, { before: key === "onChange" ? other : undefined });
  const second = key === "onChange" ? it.was : new ModelFacts(other, { cluster: model as Cluster });
  const fields = second && fieldsBehind(conditions, it, second);
  return fields && { it, fields };
}

interface Surroundings {
  /** This is a pool's cluster, where that is in sight. */
  readonly cluster?: Cluster;
  readonly before?: Model;
  readonly family?: Family;
  /** Of a list that this field lies in, only its own item counts. */
  readonly within?: Field<unknown>;
  /** A finding is never shown on a previous state. */
  readonly isPast?: boolean;
}

/** Answers the conditions of Google's rows from a model. `Facts` documents each member. */
export class ModelFacts implements Facts {
  private readonly cluster: Cluster | undefined;
  /** A resource that is replaced does not change, and so has none. */
  readonly before: Model | undefined;

  /** Says why an answer that was given may be wrong. */
  doubt: string | undefined;

  constructor(
    readonly model: Model,
    private readonly around: Surroundings = {},
  ) {
    this.cluster = model.kind === "pool" ? around.cluster : model;
    this.before =
      around.isPast || fateOf(model.resource) === "replaced" ? undefined : (around.before ?? previousOf(model));
  }

  is(path: Path, ...values: unknown[]): boolean {
    return this.passes(path, (value) => values.includes(value));
  }

  isNot(path: Path, refused: unknown): boolean {
    return this.passes(path, (value) => value !== refused);
  }

  has(path: Path): boolean {
    return this.passes(path, (_, isWritten) => isWritten);
  }

  lacks(path: Path): boolean {
    return this.passes(path, (_, isWritten) => !isWritten);
  }

  matches(path: Path, pattern: RegExp): boolean {
    return this.passes(path, (value) => typeof value === "string" && pattern.test(value));
  }

  exceeds(path: Path, most: number): boolean {
    return this.passes(path, (value) => (typeof value === "string" ? value.length : Number(value)) > most);
  }

  valueAt(path: Path): string | number | boolean | undefined {
    let value: unknown;
    this.passes(path, (one) => (value = one) !== undefined);
    return value instanceof IpRange ? value.canonical : (value as string | undefined);
  }

  hasAnnotation(key: string, value?: string): boolean {
    const field = this.model.annotations.all?.find((one) => one.key.known === key)?.value;
    return field !== undefined && (value === undefined || field.known === value) && this.shownOn(field);
  }

  lacksAnnotation(key: string): boolean {
    return this.model.annotations.all?.every((one) => one.key.known !== key) === true;
  }

  isOn(versions: Range): boolean {
    const { version } = this.model.version.peek || this.model.version.gap ? this.model : (this.cluster ?? this.model);
    if (version.gap && found) found.unreadVersion = version;
    return version.gap !== undefined || (version.known !== undefined && rangeOf(versions).includes(version.known));
  }

  get platform(): Facts["platform"] {
    return this.model.platform;
  }

  get isFile(): boolean {
    return this.model.dialect.isOwnFormat;
  }

  get throughProvider(): boolean {
    return this.model.dialect.throughProvider;
  }

  get isState(): boolean {
    return this.model.resource.isState === true;
  }

  get exists(): boolean {
    this.doubt = this.model.resource.changeDoubt;
    return this.isState || ["updated", "kept"].includes(fateOf(this.model.resource));
  }

  get isCreated(): boolean {
    this.doubt = this.model.resource.changeDoubt;
    return isNew(this.model.resource);
  }

  get isRecreated(): boolean {
    return fateOf(this.model.resource) === "replaced" && previousOf(this.model)?.name.peek === this.model.name.peek;
  }

  get isDeleted(): boolean {
    return fateOf(this.model.resource) === "destroyed";
  }

  get role(): Facts["role"] {
    return this.cluster?.role.known;
  }

  get advanced(): boolean | undefined {
    return this.cluster && isAdvancedOrNot(this.cluster);
  }

  get isAdvancedPreview(): boolean | undefined {
    return this.cluster && isAdvancedPreview(this.cluster);
  }

  get hasTopologyDomains(): boolean | undefined {
    return this.cluster?.hasTopologyDomains;
  }

  get controlPlaneNodes(): number | undefined {
    return this.cluster && controlPlaneSize(this.cluster).size;
  }

  get balancer(): Facts["balancer"] {
    return this.cluster && balancerOf(this.cluster);
  }

  get isDualStack(): boolean | undefined {
    return this.cluster?.network.serviceRanges.all?.some(({ family }) => family === 6);
  }

  get namesKeyFiles(): boolean {
    return [
      "componentAccessServiceAccountKeyPath",
      "gkeConnect.registerServiceAccountKeyPath",
      "stackdriver.serviceAccountKeyPath",
    ]
      .flatMap((path) => partsAt(this.model, path))
      .some((part) => fieldIn(part).raw !== undefined);
  }

  get balancerNodes(): number {
    return this.cluster?.loadBalancer.nodeGroup.nodes.length ?? NaN;
  }

  get minorsBehindCluster(): number {
    const own = this.model.version.known;
    return (own && this.cluster?.version.known?.minorsAheadOf(own)) ?? NaN;
  }

  get pools(): number {
    return this.around.family?.pools ?? NaN;
  }

  get balancerPools(): number {
    return this.around.family?.sum(balancerPools).exact ?? NaN;
  }

  get isHeld(): boolean {
    const own = this.model.version.known;
    const above = own && this.cluster?.version.known;
    return above !== undefined && own?.compare(above) !== 0 && this.shownOn(this.model.version);
  }

  get hasCidrAmongNodes(): boolean {
    return this.shownOn(this.cluster?.nodes.known.find(({ prefix }) => prefix !== undefined)?.field);
  }

  get lacksTwoHostnames(): boolean {
    return this.shownOn(this.cluster?.network.hosts.known.filter(({ hostname }) => hostname.absent)[1]?.hostname);
  }

  get hasControlPlaneNodePort(): boolean {
    const port = this.cluster?.loadBalancer.nodePorts.controlPlane;
    return (port?.known !== undefined || (port?.absent === true && port.raw === undefined)) && this.shownOn(port);
  }

  differsInPodDensityFrom(other: Facts): boolean {
    const [own, above] = [this, other as ModelFacts].map(({ cluster }) => cluster?.network.maxPodsPerNode);
    return own?.known !== undefined && above?.known !== undefined && own.known !== above.known && this.shownOn(own);
  }

  get was(): Facts | undefined {
    const cluster = this.around.cluster && (previousOf(this.around.cluster) as Cluster | undefined);
    return this.before && new ModelFacts(this.before, { cluster, isPast: true });
  }

  changes(path: Path): boolean {
    return this.hasChanged(path) === true && this.shownOn(this.fieldAt(path));
  }

  keeps(path: Path): boolean {
    return this.hasChanged(path) === false && this.shownOn(this.fieldAt(path));
  }

  makes(id: OperationId): boolean {
    return this.operations(undefined, id).length > 0;
  }

  get isEdited(): boolean {
    return this.before !== undefined && !isDeepStrictEqual(this.before.resource.props, this.model.resource.props);
  }

  get direction(): Facts["direction"] {
    const to = this.model.version.known;
    const from = to && this.before?.version.known;
    return from && (["down", "none", "up"] as const)[Math.sign(to.compare(from)) + 1];
  }

  get minors(): number {
    const to = this.model.version.known;
    const from = to && this.before?.version.known;
    return (from && to.minorsAheadOf(from)) ?? NaN;
  }

  get features(): string[] {
    return Object.entries(FEATURES).flatMap(([feature, paths]) =>
      paths.some((path) => this.hasChanged(path)) ? feature : [],
    );
  }

  get controlPlaneChange(): Facts["controlPlaneChange"] {
    const [old, current] = [this.before, this.model].map((one) =>
      one?.kind === "pool" ? undefined : one?.controlPlane.nodeGroup.nodes,
    );
    if (old === current || !current?.all?.length || !old?.all?.length) return { removed: NaN, added: NaN, kept: NaN };
    const removed = removedFrom(old, current).length;
    return { removed, added: removedFrom(current, old).length, kept: old.known.length - removed };
  }

  /** Lists the operations that the change is made of, with those that concern one of the cluster's pools. */
  operations(pool?: Facts, only?: OperationId): Operation[] {
    const { model, was } = this;
    return ((was ?? pool) ? operations : []).filter(
      ({ id, platform = model.platform, kinds, onChange, withPool }) =>
        (only ?? id) === id &&
        platform === model.platform &&
        kinds.includes(model.kind) &&
        ((was && holds(onChange, this, was)) || (pool && holds(withPool, this, pool))),
    );
  }

  /** Gives the field to show a finding on. */
  fieldAt(path: Path | "version"): Field<unknown> {
    const { model } = this;
    return path === "version" || path === "name" ? model[path] : fieldIn(partsAt(model, path)[0] ?? model.root);
  }

  private hasChanged(path: Path): boolean | undefined {
    const { before, model } = this;
    let changes: ReturnType<typeof changesBetween>;
    // What only tells which operation is made is left to the rule about fixed fields to miss.
    if (before) watchReads(() => void (changes = changesBetween(before, model, path)));
    return (
      changes?.some(({ from, to }) => !from.isUnsure && !to.isUnsure) ||
      (changes && (changes.length > 0 ? undefined : false))
    );
  }

  private passes(path: Path, test: (value: unknown, isWritten: boolean) => boolean): boolean {
    const parts = partsAt(this.model, path, this.around);
    // What this kind of resource cannot have is not written. No item of an empty list passes any test.
    if (parts.length === 0) return !path.includes("[]") && test(undefined, false);
    const match = parts.find((part) => {
      const field = fieldIn(part);
      if (field.gap) return void field.need();
      return part instanceof List
        ? test(part.length, Boolean(part.length))
        : test(field.peek, !field.defaulted && isFilledIn(field.raw));
    });
    return this.shownOn(match && fieldIn(match));
  }

  private shownOn(field: Field<unknown> | undefined): boolean {
    if (field && !this.around.isPast) found?.fields.push(field);
    return field !== undefined;
  }
}
