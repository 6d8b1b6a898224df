import type { Resource } from "../model/resource";
import { Cursor } from "./cursor";

// The readers of bmctl and gkectl files share these.

const EFFECTS = { NoSchedule: "NO_SCHEDULE", PreferNoSchedule: "PREFER_NO_SCHEDULE", NoExecute: "NO_EXECUTE" };

export function taintsAt(taints: Cursor): Cursor {
  return taints.list((taint) =>
    taint.block({ key: taint.at("key"), value: taint.at("value"), effect: taint.at("effect").word(EFFECTS) }),
  );
}

export function addressPoolsAt(pools: Cursor): Cursor {
  return pools.list((pool) =>
    pool.block({
      pool: pool.at("name"),
      addresses: pool.at("addresses").list(),
      avoidBuggyIps: pool.at("avoidBuggyIPs").flag(),
      manualAssign: pool.at("manualAssign").flag(),
    }),
  );
}

/** Takes the first that is given. A word such as PROJECT_ID, which no project can be called, names none. */
export function projectAt(first: Cursor, fallback: Cursor): Cursor {
  const project = first.isGiven ? first : fallback;
  return /[^a-z\d.:-]/.test(project.text ?? "") ? project.as(undefined) : project;
}

/** Takes the first that is given, as a region. Old files have a zone. */
export function regionAt(first: Cursor, fallback: Cursor): Cursor {
  const location = first.isGiven ? first : fallback;
  // Nothing depends on it, so a placeholder need not count as unchecked.
  return location.as(location.text?.replace(/(?<=\d)-[a-z]$/, ""));
}

/** An object that lacks several of its main parts is a patch or an excerpt, and not a faulty whole. */
export function isPartial(object: Cursor, ...mainParts: string[]): boolean {
  return mainParts.filter((path) => !object.at(path).isGiven).length > 1;
}

export function asPartial(resource: Omit<Resource, "props">, top: Cursor): Resource {
  return {
    ...resource,
    ...top.translated(),
    props: {},
    unread: "it is a partial object, such as a patch; check the rendered file",
  };
}
