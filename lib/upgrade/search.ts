import type { Version } from "../google/version";
import type { Model } from "../model/read";
import { getOrCreate } from "../util/objects";
import { blocks, type Objections } from "./objections";

/** This is an admin cluster over its user clusters, or one of those over the pools that have a version of their own. */
export interface Tree {
  readonly model: Model;
  readonly version: Version;
  readonly children: readonly Tree[];
}

export interface Move {
  readonly model: Model;
  readonly from: Version;
  readonly to: Version;
  /** These pools have a version of their own, and get their cluster's new one in the same change. */
  readonly pools: readonly Model[];
}

/** Lists the versions that one resource goes through, its present one first. */
type Path = readonly Version[];

/** This is one path of a resource, with the moves of all below it to be made at each of its versions. */
interface Plan {
  readonly path: Path;
  readonly below: readonly Move[][];
  readonly moves: number;
}

/**
 * Gives the fewest moves that bring a tree to the target. Skew ties a resource to its parent alone, so once a parent's
 * path is chosen each child can be solved by itself, and the search grows with the site's size and not with its states.
 */
export function shortestRoute(tree: Tree, target: Version, objections: Objections): Move[] | undefined {
  const [best] = plansOf(tree, target, objections);
  return best && movesOf(tree, best).flat();
}

const isPool = ({ model }: Tree): boolean => model.kind === "pool";

/**
 * Gives the paths that all below can follow, cheapest first. A pool only catches up with its cluster, and then moves with
 * it: Google refuses several upgrades while a pool is held, and holding one saves no step.
 */
function plansOf(tree: Tree, target: Version, objections: Objections): Plan[] {
  const poolTarget = tree.version.compare(target) < 0 ? tree.version.start : target;
  const children = tree.children.map((child) => ({
    child,
    plans: plansOf(child, isPool(child) ? poolTarget : target, objections),
    mayRun: skewTest(child, tree, objections),
  }));
  const plans = pathsOf(tree, target, objections).flatMap((path): Plan | [] => {
    const below = path.map((): Move[] => []);
    let moves = path.length - 1;
    for (const { child, plans, mayRun } of children) {
      const apart = path.filter((one, index) => !isPool(child) || index === 0 || one.compare(child.version.start) < 0);
      let waits: number[] | undefined;
      const plan = plans.find((one) => (waits = interleave(one.path, apart, mayRun)));
      if (!plan || !waits) return [];
      for (const [index, part] of movesOf(child, plan).entries())
        below[waits[index] ?? waits.at(-1) ?? 0]?.push(...part);
      moves += plan.moves;
    }
    return { path, below, moves };
  });
  return plans.sort((a, b) => a.moves - b.moves);
}

/** Gives a plan's moves, cut after each of the resource's own. */
function movesOf({ model, children }: Tree, { path, below }: Plan): Move[][] {
  return path.map((from, index) => {
    const to = path[index + 1];
    const pools = children.flatMap((one) => (to && isPool(one) && one.version.compare(to) < 0 ? one.model : []));
    return [...(below[index] ?? []), ...(to ? [{ model, from, to, pools }] : [])];
  });
}

function pathsOf({ model, version }: Tree, target: Version, objections: Objections): Path[] {
  const known = new Map<string, Path[]>();
  const onwardFrom = (from: Version): Path[] =>
    getOrCreate(known, from.series, () =>
      from.compare(target) >= 0
        ? [[from]]
        : minorsAfter(from, target)
            .filter((to) => objections.allowsStep(model, from, to))
            .flatMap((to) => onwardFrom(to).map((rest) => [from, ...rest])),
    );
  return onwardFrom(version);
}

export function minorsAfter(from: Version, target: Version): Version[] {
  const next = from.nextMinor();
  return next.compare(target) > 0 || next.major !== target.major ? [] : [next, ...minorsAfter(next, target)];
}

/** Where the two stand today is not the route's doing, and so is never held against it. */
function skewTest(child: Tree, parent: Tree, objections: Objections): (own: Version, above: Version) => boolean {
  const verdicts = new Map([[`${child.version.series} ${parent.version.series}`, true]]);
  return (own, above) =>
    getOrCreate(
      verdicts,
      `${own.series} ${above.series}`,
      // Within one minor, the patches are the user's to choose.
      () => !blocks(objections.toSkew(child.model, own.series === above.series ? above : own, parent.model, above)),
    );
}

/**
 * For each of a child's moves, this gives how many of its parent's come before it. A child moves as early as it may.
 */
function interleave(
  child: Path,
  parent: Path,
  mayRun: (own: Version, above: Version) => boolean,
): number[] | undefined {
  const seen = new Set<number>();
  const walk = (made: number, waited: number): number[] | undefined => {
    const [own, above] = [child[made], parent[waited]];
    if (!own || !above || seen.size === seen.add(made * parent.length + waited).size || !mayRun(own, above))
      return undefined;
    if (made === child.length - 1 && waited === parent.length - 1) return [];
    const rest = walk(made + 1, waited);
    return rest ? [waited, ...rest] : walk(made, waited + 1);
  };
  return walk(0, 0);
}
