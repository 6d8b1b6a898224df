import type { Evaluator } from "../engine/evaluator";
import type { Fleet, Site } from "../fleet/fleet";
import type { Tables } from "../google/tables";
import { parseVersion, type Version } from "../google/version";
import { InputError } from "../io/input-error";
import { isManaged } from "../model/cluster-facts";
import { fullLabel } from "../model/naming";
import type { Model } from "../model/read";
import { dayOf } from "../util/days";
import { groupBy } from "../util/objects";
import { printable, quote, withoutCredentials } from "../util/printable";
import { list } from "../util/words";
import { blocks, Objections } from "./objections";
import { minorsAfter, shortestRoute, type Tree } from "./search";
import { Steps, type Step } from "./steps";

export interface ClusterSupport {
  readonly resource: string;
  readonly label: string;
  /** It is left out where it cannot be told. */
  readonly version?: string;
  /** It is left out while it depends on a release that has not shipped. */
  readonly supportedUntil?: string;
  /** It is left out for a release that is newer than the pack's table. */
  readonly supported?: boolean;
}

export interface SiteRoute {
  readonly site: string;
  readonly isVmware: boolean;
  readonly clusters: readonly ClusterSupport[];
  readonly steps: readonly Step[];
  /** Says why a part of the site has no route. */
  readonly problems: readonly string[];
  readonly notes: readonly string[];
}

export interface Routes {
  readonly target: string;
  readonly sites: readonly SiteRoute[];
}

/** Gives each site the fewest steps to a minor, by default the oldest that is supported. */
export function planRoutes(evaluator: Evaluator, fleet: Fleet, to?: string): Routes {
  const { tables, now } = evaluator;
  const target = targetOf(to ?? tables.supportedMinors(dayOf(now))[0] ?? tables.releases.at(-1)?.minor ?? "", tables);
  const objections = new Objections(evaluator);
  return { target: target.series, sites: fleet.allSites(true).map((site) => routeOf(site, target, fleet, objections)) };
}

function targetOf(minor: string, { releases }: Tables): Version {
  const known = releases.map((row): string => row.minor);
  const version = known.includes(minor) && parseVersion(`${minor}.0`);
  if (version) return version;
  throw new InputError(
    `${quote(minor)} is no minor release that this pack knows; give one of ${known.join(", ")}, or add it to the fleet option releases`,
  );
}

function routeOf({ names, models }: Site, target: Version, fleet: Fleet, objections: Objections): SiteRoute {
  const site = printable(names.length > 0 ? list(names.map(withoutCredentials)) : (models.map(fullLabel)[0] ?? ""));
  const children = groupBy(models, (model) => fleet.parentOf(model));
  const [problems, notes]: [string[], string[]] = [[], []];
  const steps = new Steps(site, models, fleet, objections);

  /** Gives undefined where a version in it cannot be told. A pool without one follows its cluster. */
  const treeOf = (model: Model): Tree | undefined => {
    const below = (children.get(model) ?? []).filter((one) => !followsItsCluster(one)).map(treeOf);
    const version = readableVersion(model);
    if (!version) problems.push(`The version of ${fullLabel(model)} is ${whyUnreadable(model)}, so there is no route.`);
    return version && below.every((one) => one !== undefined) ? { model, version, children: below } : undefined;
  };
  const trees = (children.get(undefined) ?? []).flatMap((model) => treeOf(model) ?? []);
  const moves = trees.flatMap((tree) => {
    notes.push(...remarksOn(tree, target, fleet, objections));
    const route = shortestRoute(tree, target, objections);
    if (!route)
      problems.push(`${target.series} cannot be reached: ${obstacleIn(tree, target, objections) ?? inTheWay(tree)}.`);
    return route ?? [];
  });
  return {
    site,
    isVmware: models.some(({ platform }) => platform === "vmware"),
    clusters: models.filter(({ kind }) => kind !== "pool").map((model) => supportOf(model, objections.evaluator)),
    steps: moves.map((move) => steps.of(move)),
    problems: problems.map(printable),
    notes: notes.map(printable),
  };
}

function followsItsCluster({ kind, version }: Model): boolean {
  return kind === "pool" && (version.state === "absent" || version.state === "lacking");
}

function readableVersion({ version }: Model): Version | undefined {
  return version.sensitive ? undefined : version.peek;
}

function whyUnreadable(model: Model): string {
  const { version } = model;
  if (followsItsCluster(model)) return "that of its cluster, which is not known";
  if (version.sensitive || version.gap === "secret") return "sensitive";
  if (version.raw === undefined && version.gap !== "unknown") return "not declared";
  return version.gap === "malformed" ? `${version}, which is no release` : "unknown";
}

function remarksOn(
  { model, version, children }: Tree,
  target: Version,
  fleet: Fleet,
  objections: Objections,
): string[] {
  const name = fullLabel(model);
  const lacksParent = (model.kind === "pool" || isManaged(model)) && !fleet.parentOf(model);
  const above = model.kind === "pool" ? "cluster" : "admin cluster";
  return [
    ...(lacksParent ? [`The ${above} of ${name} is not known, so the skew to it is not checked.`] : []),
    ...(version.compare(target.nextMinor()) >= 0 ? [`The ${name} is past ${target.series}, and stays there.`] : []),
    ...children.flatMap((child) => [
      ...(blocks(objections.toSkew(child.model, child.version, model, version))
        ? [`The ${fullLabel(child.model)} is outside the allowed skew today.`]
        : []),
      ...remarksOn(child, target, fleet, objections),
    ]),
  ];
}

/** Gives a step that no order makes possible. */
function obstacleIn({ model, version, children }: Tree, target: Version, objections: Objections): string | undefined {
  const minors = minorsAfter(version, target);
  const refusal = minors
    .flatMap((to, index) => objections.toStep(model, minors[index - 1] ?? version, to))
    .find(({ doubtful }) => !doubtful);
  if (refusal) return `in ${fullLabel(model)}, ${refusal.message}`;
  return children.map((child) => obstacleIn(child, target, objections)).find((one) => one !== undefined);
}

function inTheWay({ model }: Tree): string {
  return `no order of upgrades keeps ${fullLabel(model)} and what it manages within the allowed skew`;
}

function supportOf(model: Model, { tables, now }: Evaluator): ClusterSupport {
  const today = dayOf(now);
  const version = readableVersion(model);
  const supportedUntil = version && tables.endOfSupport(version);
  const isKnown = supportedUntil !== undefined || tables.releases.some(({ minor }) => version?.isOn(minor));
  return {
    resource: model.resource.id,
    label: printable(fullLabel(model)),
    ...(version && { version: version.toString() }),
    ...(isKnown && { supportedUntil, supported: (supportedUntil ?? today) >= today }),
  };
}
