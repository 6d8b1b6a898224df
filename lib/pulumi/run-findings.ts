import type { Notes } from "../engine/notes";
import { draftOf, type DraftFinding } from "../findings/draft";
import { Block } from "../model/block";
import type { Resource } from "../model/resource";
import { groupBy } from "../util/objects";
import { compareText, list } from "../util/words";
import type { Unread } from "./state/read-error";

// Pulumi has no place for a note, so what is said of the whole run is a finding on one of its resources.

/** Gives one draft for all that could not be read. */
export function draftOnUnread(unread: readonly Unread[], on: Resource): DraftFinding[] {
  const sorted = unread.toSorted((a, b) => Number(b.mayBlock) - Number(a.mayBlock) || compareText(b.what, a.what));
  const [first] = sorted;
  if (!first) return [];
  const causes = [...groupBy(sorted, ({ error }) => error.message)].map(
    ([cause, some]) =>
      `${list(
        some.map(({ what }) => what),
        2,
      )} could not be read, since ${cause}`,
  );
  const aspect = sorted.map(({ what }) => what).join();
  const details = { fix: first.error.fix, aspect, oncePerRun: true, doubtful: !first.mayBlock };
  return [draftOf(Block.root(on), `not checked: ${causes.join("; ")}`, details)];
}

/** Gives the notes of `check` that a stack's owner needs too. Only a run for a real stack could have seen more. */
export function draftsOfNotes(
  notes: readonly Notes[],
  on: Resource,
  hasStack: boolean,
): { rule: "fleet" | "notChecked"; draft: DraftFinding }[] {
  return notes.flatMap(({ kind, lines, brief = lines }) => {
    if (!kind || brief.length === 0 || ((kind === "orphans" || kind === "sites") && !hasStack)) return [];
    const details = { fix: "This never blocks.", aspect: kind, oncePerRun: true, doubtful: true };
    const rule = kind === "duplicates" || kind === "unknown links" ? "notChecked" : "fleet";
    return { rule, draft: draftOf(Block.root(on), brief.join(" "), details) };
  });
}
