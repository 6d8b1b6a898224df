import { Address } from "../model/address";
import { Field } from "../model/field";
import type { Entry, Resource } from "../model/resource";
import type { Model } from "../model/read";
import type { Details, Measure, Subject } from "../rule/rule";

/** Holds what a rule reported, before the engine adds the rest. */
export interface DraftFinding extends Details {
  /** The subject comes first. */
  readonly fields: readonly [Field<unknown>, ...Field<unknown>[]];
  readonly message: string;
  /** Holds a sensitive field that the message may give away. */
  secret?: Field<unknown> | undefined;
  edits?: Details["edits"];
  /** Holds a fault in the config or in the rule itself, which no waiver covers. */
  readonly unwaivable?: boolean;
  /** Holds what the check threw. */
  readonly thrown?: unknown;
  /** It tells of a read of a path that no type has. */
  readonly isStrayRead?: boolean;
  /** Holds the inventory entry that stood for the previous state. */
  readonly comparedWith?: Entry;
  /** A check of a change compared the resource with this. */
  readonly previous?: Resource;
  readonly compared?: Compared;
  /** A check of a change, a creation or a deletion made it. */
  readonly isOfChange?: true;
  /** Holds the fields that its hashes are made of, where those are not the ones that it points at. */
  readonly hashed?: readonly Field<unknown>[];
  /** For `not-checked`, this holds what the rules needed. */
  readonly unchecked?: readonly Unchecked[];
}

/** This is an input that rules needed and could not read. */
export interface Unchecked {
  readonly field: Field<unknown>;
  /** Holds a phrase that starts with the input's path. */
  readonly why: string;
  readonly rules: ReadonlySet<string>;
  /** No more than a warning could have come of it. */
  readonly doubtful: boolean;
  /** Holds what to do about it, where more can be said than usual. */
  readonly fix?: string;
}

/** Holds what a check across resources was given. */
export interface Compared {
  /** A family may be large, so its members are listed only for a finding. */
  readonly models: () => readonly Model[];
  /** It is set for a check of a cluster's family, and holds what that check summed. */
  readonly sum?: { readonly measures: readonly Measure[]; readonly isFinal: boolean };
}

export function fieldOf(subject: Subject): Field<unknown> {
  return subject instanceof Address ? subject.field : subject;
}

export function draftOf(subject: Subject, message: string, details: Details = {}): DraftFinding {
  const main = fieldOf(subject);
  const related = new Set(details.related?.map(fieldOf));
  related.delete(main);
  const fields: DraftFinding["fields"] = [main, ...related];
  return { ...details, fields, message, secret: fields.find(({ sensitive }) => sensitive) };
}

export function involvedIn({ fields }: DraftFinding): Resource[] {
  return [...new Set(fields.map(({ resource }) => resource))];
}
