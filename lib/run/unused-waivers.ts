import type { Setup } from "../config/setup";
import { appliesTo, indexByGlobs, type Waiver } from "../config/waivers";
import { stackNameOf, type Resource } from "../model/resource";
import { Core } from "./core";

export type UnusedWaiver = Waiver & { readonly rule: string };

/** The waivers that matched nothing although their resources are in sight. The others are for other stacks. */
export function unusedWaivers(
  setups: readonly Setup[],
  { findings, fleet }: Core,
  judged: readonly Resource[],
): UnusedWaiver[] {
  const idle = setups.flatMap(({ rule, waivers }) => waivers.unused.map((waiver) => ({ rule: rule.id, ...waiver })));
  if (idle.length === 0) return idle;
  const external = fleet.externals().map(({ model }) => model.resource);
  const index = indexByGlobs(idle);
  const namedBy = (resources: readonly Resource[]): Set<Waiver> =>
    new Set(
      resources.flatMap((resource) => {
        const target = { names: findings.namesOf(resource), stack: stackNameOf(resource) };
        return index.candidates([...target.names, target.stack ?? ""]).filter((waiver) => appliesTo(waiver, target));
      }),
    );
  const [here, elsewhere] = [namedBy(judged), namedBy(external)];
  const inSight = new Set([...judged, ...external].map((resource) => findings.markOf(resource)));
  const judgedMarks = new Set(judged.map((resource) => findings.markOf(resource)));
  // A name such as `default` stands for a pool in every stack, so a baseline's waiver says exactly which it is about.
  return idle.filter((waiver) =>
    waiver.about
      ? waiver.about.every((mark) => inSight.has(mark)) && waiver.about.some((mark) => judgedMarks.has(mark))
      : here.has(waiver) && !elsewhere.has(waiver),
  );
}
