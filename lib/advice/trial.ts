import type { Site } from "../fleet/fleet";
import type { Field } from "../model/field";
import type { Finding } from "../rule/finding";
import { runBatch } from "../run/batch";
import type { Draft } from "../run/draft";
import { withOnlyEntries, type Settings } from "../run/rule-set";
import { edited, type Change } from "./edited";

/** A finding of a trial, by what stays the same when a value changes. */
export interface Fault {
  readonly key: string;
  readonly finding: Finding;
  readonly draft: Draft;
}

export function placeOf({ resource, keys }: Field<unknown>): string {
  return JSON.stringify([resource.file, resource.part, resource.id, keys]);
}

export function keyOf(rule: string, { fields: [subject], aspect }: Draft): string {
  return `${rule} ${aspect ?? ""} ${placeOf(subject)}`;
}

/** What the engine finds in one site after the changes. */
export function trial(settings: Settings, { models }: Site, changes: readonly Change[], now: Date): Fault[] {
  const resources = models.map(({ resource }) => resource);
  const declared = resources.flatMap((resource) => (resource.entry ? [] : edited(resource, changes)));
  const { findings, behind } = runBatch(withOnlyEntries(settings, resources), declared, now);
  return findings.flatMap((finding) => {
    const draft = behind.draftOf(finding);
    return draft ? { key: keyOf(finding.rule, draft), finding, draft } : [];
  });
}
