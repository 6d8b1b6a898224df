import type { Evaluator } from "../engine/evaluator";
import type { DraftFinding } from "../findings/draft";
import type { Site } from "../fleet/fleet";
import type { Field } from "../model/field";
import type { Finding } from "../rule/finding";
import { edited, type FieldEdit } from "./edited";

/** This is a finding of a trial, by what stays the same when a value changes. */
export interface Fault {
  readonly key: string;
  readonly finding: Finding;
  readonly draft: DraftFinding;
}

export function fieldKeyOf({ resource, keys }: Field<unknown>): string {
  return JSON.stringify([resource.file, resource.part, resource.id, keys]);
}

export function keyOf(rule: string, { fields: [subject], aspect }: DraftFinding): string {
  return `${rule} ${aspect ?? ""} ${fieldKeyOf(subject)}`;
}

/** Judges one site again with the changes made. */
export function trial(evaluator: Evaluator, { models }: Site, changes: readonly FieldEdit[]): Fault[] {
  const { findings, behind } = evaluator.evaluatePart(models.map(({ resource }) => edited(resource, changes)));
  return findings.flatMap((finding) => {
    const draft = behind.draftOf(finding);
    return draft ? { key: keyOf(finding.rule, draft), finding, draft } : [];
  });
}
