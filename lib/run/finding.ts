import { Address } from "../model/address";
import type { Field } from "../model/field";
import { cloudIdentity, label, stableName } from "../model/identity";
import type { Model } from "../model/read";
import type { Resource } from "../model/resource";
import { printable } from "../util/printable";
import { fingerprint } from "./fingerprint";
import type { Details, Severity, Subject } from "../rule/rule";
import type { Setup } from "../config/setup";

export interface Finding {
  readonly rule: string;
  /** A waived finding is an advisory. */
  readonly level: "mandatory" | "advisory";
  readonly severity: Severity;
  /** The URN or Terraform address of the resource that it is shown on. */
  readonly resource: string;
  /** The field in the input's own spelling; empty when the finding is about the whole resource. */
  readonly path: string;
  /** The fault, the fix, and what became of any waiver. */
  readonly message: string;
  readonly fingerprint: string;
  /** The other fields that make the fault. */
  readonly related: readonly { readonly resource: string; readonly path: string }[];
  /** What to put in a waiver's `resource` to match this finding under any tool. */
  readonly waiveAs: string;
  /** The waiver in force, if there is one. */
  readonly waiver?: { readonly reason: string; readonly expires?: string };
  readonly file?: string;
}

/** What a rule reported, before the engine adds the rest. */
export interface Draft extends Details {
  /** The subject first. */
  readonly fields: readonly [Field<unknown>, ...Field<unknown>[]];
  readonly message: string;
  /** A sensitive field that the message may give away. */
  secret?: Field<unknown> | undefined;
  /** A fault in the config, which the same config cannot waive. */
  readonly unwaivable?: boolean;
}

export function draftOf(subject: Subject, message: string, details: Details = {}): Draft {
  const fieldOf = (one: Subject): Field<unknown> => (one instanceof Address ? one.field : one);
  const main = fieldOf(subject);
  const related = new Set(details.related?.map(fieldOf));
  related.delete(main);
  const fields: Draft["fields"] = [main, ...related];
  return { ...details, fields, message, secret: fields.find(({ sensitive }) => sensitive) };
}

export interface Surroundings {
  readonly modelOf: (resource: Resource) => Model | undefined;
  readonly today: string;
}

export function fingerprintOf({ rule }: Setup, draft: Draft, { modelOf }: Surroundings): string {
  const identities = new Map<Resource, string>();
  return fingerprint(rule.id, draft.aspect, draft.oncePerRun ? [] : draft.fields, ({ resource }) => {
    if (!identities.has(resource)) {
      const model = modelOf(resource);
      identities.set(resource, model ? cloudIdentity(model) : (resource.name ?? resource.id));
    }
    return identities.get(resource) ?? "";
  });
}

export function toFinding(setup: Setup, draft: Draft, shownOn: Resource, print: string, around: Surroundings): Finding {
  const { rule } = setup;
  const [subject] = draft.fields;
  const cloudName = (resource: Resource): string | undefined => {
    const model = around.modelOf(resource);
    return model && stableName(model);
  };
  const names = [...new Set(draft.fields.map(({ resource }) => resource))]
    .flatMap((resource) => [resource.id, resource.name, cloudName(resource)])
    .filter((name) => name !== undefined);
  const match = draft.unwaivable
    ? undefined
    : setup.waivers.find({ names, stack: shownOn.stack, fingerprint: print }, around.today);
  const waiver = match?.expired === false ? match.waiver : undefined;
  const { reason = "", expires } = match?.waiver ?? {};
  const note = waiver
    ? ` Waived${expires ? ` until ${expires}` : ""}: ${reason}`
    : match && ` Its waiver expired on ${expires ?? ""}: ${reason}`;

  const shown = draft.fields.find(({ resource }) => resource.id === shownOn.id && resource.file === shownOn.file);
  const shownModel = around.modelOf(shownOn);
  return {
    rule: rule.id,
    level: waiver || setup.level !== "mandatory" ? "advisory" : "mandatory",
    severity: rule.severity,
    resource: shownOn.id,
    path: printable((shown ?? shownModel?.parent)?.path ?? ""),
    message: printable(statement(setup, draft, shown === subject, around) + (note ?? "")),
    fingerprint: print,
    related: draft.fields
      .filter((field) => field !== shown)
      .map(({ resource, path }) => ({ resource: resource.id, path: printable(path) })),
    waiveAs: draft.oncePerRun ? "*" : (cloudName(subject.resource) ?? subject.resource.name ?? subject.resource.id),
    ...(waiver && { waiver: { reason, expires } }),
    ...(shownOn.file !== undefined && { file: shownOn.file }),
  };
}

function statement({ rule }: Setup, draft: Draft, shownOnSubject: boolean, { modelOf }: Surroundings): string {
  const [subject] = draft.fields;
  const owner = modelOf(subject.resource);
  const where = shownOnSubject || !owner ? "" : `in ${label(owner)}, ${subject.path}: `;
  return draft.secret
    ? `${where}breaks this rule: ${rule.summary} The values are withheld, since ${draft.secret.path} is sensitive. ${rule.fix}`
    : `${where}${draft.message}. ${draft.fix ?? rule.fix}`;
}
