import { UNKNOWN, type Resource } from "../model/resource";
import { list } from "../util/words";
import type { Cursor } from "./cursor";

// The readers of bmctl and gkectl files share these.

/** Takes the first that is given. A placeholder or a word such as PROJECT_ID names no project, and so hides no link. */
export function projectAt(first: Cursor, fallback: Cursor): Cursor {
  const project = first.isGiven ? first : fallback;
  return (project.value === UNKNOWN && typeof project.written === "string") || /[^a-z\d.:-]/.test(project.text ?? "")
    ? project.as(undefined)
    : project;
}

/** Takes the first that is given, as a region. Old files have a zone. */
export function regionAt(first: Cursor, fallback: Cursor): Cursor {
  const location = first.isGiven ? first : fallback;
  // Nothing depends on it, so a placeholder need not count as unchecked.
  return location.as(location.text?.replace(/(?<=\d)-[a-z]$/, ""));
}

/** An object that lacks several of its main parts, or its only one, is a patch or an excerpt and not a faulty whole. */
export function asPartial(
  resource: Omit<Resource, "props">,
  top: Cursor,
  ...mainParts: string[]
): Resource | undefined {
  const missing = mainParts.filter((path) => !top.at(path).isGiven);
  if (missing.length < Math.min(2, mainParts.length)) return undefined;
  const unread = `it lacks ${list(missing, 5)}, so it is taken for a partial object such as a patch; check the rendered file`;
  return { ...resource, ...top.translated(), props: {}, unread };
}

/** A pool and its cluster that are named by the same placeholder belong together. */
export function wiredByPlaceholder(name: Cursor, cluster: Pick<Resource, "id"> | undefined): Pick<Resource, "wiredTo"> {
  return name.value === UNKNOWN && typeof name.written === "string" && cluster ? { wiredTo: [cluster.id] } : {};
}
