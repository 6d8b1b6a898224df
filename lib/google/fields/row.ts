import type { Condition, Path } from "../condition";

/** This is what a field may hold. */
export interface Type {
  /** An `object` has a structure of its own that is only compared, and what is `ignored` is not even kept. */
  readonly kind: "text" | "integer" | "flag" | "list" | "map" | "section" | "object" | "ignored";
  /** Maps each word that the file allows to the API's word for it. */
  readonly words?: Readonly<Record<string, string>>;
  readonly min?: number;
  readonly max?: number;
  /** A text must match the expression, which the phrase describes. */
  readonly form?: readonly [pattern: RegExp, phrase: string];
  /** Two texts are equal when they stand for the same addresses. */
  readonly holdsAddresses?: true;
  readonly zeroIsUnset?: true;
  /** Google's own files have it both with and without quotes. */
  readonly mayBeQuoted?: true;
  /** Only its presence is kept, since it is a secret or leads to one. */
  readonly isWithheld?: true;
  readonly item?: Type;
  /** A single item may stand for a list of one. */
  readonly mayBeSingle?: true;
}

/** A requirement applies while its condition holds. With a `doubt` it only warns, for that reason. */
export interface Requirement {
  readonly when?: Condition;
  /** It also applies where the section around the field is left out. */
  readonly always?: true;
  readonly doubt?: string;
  /** While this holds there is no doubt. */
  readonly certainWhen?: Condition;
}

/** While the condition holds, setting the field to anything but its default is this fault. */
export interface Limit {
  readonly when: Condition;
  readonly fault: string;
  readonly fix?: string;
  readonly doubt?: string;
}

/** While the condition holds, a release refuses this value of the field, whether it is written or a default. */
export interface Gate {
  /** `new-cluster` stands for what only a cluster that exists may keep. */
  readonly rule: "version-features" | "new-cluster" | "image-type" | "version-deprecations";
  /** It is in the API's words. Left out, the gate is about a section that is there. */
  readonly value?: string | number | boolean;
  readonly when: Condition;
  /** The two texts may hold `{value}`, `{default}`, `{version}`, `{cluster}`, `{opposite}` and `{successor}`. */
  readonly fault: string;
  readonly fix?: string;
  readonly successor?: { readonly value: string; readonly when?: Condition };
  /** The release alone decides, so a pool is judged by itself where it has a version, and the version is a part of the fault. */
  readonly isOfRelease?: true;
  /** Where a cluster file leaves the field out, the gate only warns, for this reason. */
  readonly doubt?: string;
  /** In a cluster file it always only warns, for this reason. */
  readonly doubtInFiles?: string;
}

export interface Row {
  readonly type: Type;
  /** Editors show this through the JSON Schemas. */
  readonly about: string;
  readonly source: string;
  /** Messages call the field this, where "this field" would be too little. */
  readonly called?: string;
  /** This is its path in pulumi-gcp. One that starts with a dot continues that of the nearest row above. */
  readonly api?: string | readonly string[];
  /** The API and Terraform have this last key, where pulumi-gcp has another. */
  readonly apiKey?: string;
  /** The API's flag says the opposite. */
  readonly inverted?: true;
  /** The reader works these fields of the API out from it, in a way that a row cannot state. */
  readonly feeds?: readonly string[];
  readonly default?: unknown;
  /** Give it where the API's default differs from the file's. With null, the server chooses. */
  readonly apiDefault?: unknown;
  /** Left out, it has the value of the field at this path, or with true one that the file does not show. */
  readonly inherited?: true | Path;
  /** With `inherited: true`, the value is that of this field, in the cluster or else in its admin cluster. The default is the same field. */
  readonly inheritedFrom?: Path;
  /** Older releases spelt its key like this. */
  readonly formerKey?: string;
  /** With true it is required wherever its section is there. */
  readonly required?: true | Requirement;
  readonly apiRequired?: true | Requirement;
  /** This is a semver range of the releases that have it. */
  readonly versions?: string;
  readonly limits?: readonly Limit[];
  readonly gates?: readonly Gate[];
  /** A value outside the type's words, bounds or form only warns, for this reason. */
  readonly doubt?: string;
  /**
   * Left out, it may change. `never in files` only warns in a provider's resource, and `by rule` has more to it than a
   * row can state, which `policies/changes` holds.
   */
  readonly change?: "never" | "never in files" | "with an upgrade" | "by rule";
  readonly changeableWhen?: Condition;
  /** A change only warns, for this reason. */
  readonly changeDoubt?: string;
  /** This rule reports a bad value, in place of `field-values`. */
  readonly rule?: string;
  /** That rule applies other rows, and has more to say of this one than the row can. */
  readonly checkedByHand?: true;
  /** Only older releases or the server write it, so editors do not offer it. */
  readonly hidden?: true;
}

/** Each key is a path in the file, with `[]` for the items of a list. */
export type Rows = Readonly<Record<string, Row>>;

/** A row may leave its source to its page. */
export type PageRows = Readonly<Record<string, Omit<Row, "source"> & { readonly source?: string }>>;

export function from(source: string, rows: PageRows): Rows {
  return Object.fromEntries(Object.entries(rows).map(([path, row]) => [path, { source, ...row }]));
}

/** Gives the row of a key that no current reference has, and that published files or the server still write. */
export function former(type: Type = ignored): PageRows[string] {
  return { type, about: "Only older releases, or the server itself, write this.", hidden: true };
}

export const text: Type = { kind: "text" };
export const flag: Type = { kind: "flag" };
export const section: Type = { kind: "section" };
export const map: Type = { kind: "map" };
export const object: Type = { kind: "object" };
export const ignored: Type = { kind: "ignored" };
export const secret: Type = { kind: "text", isWithheld: true };
export const keyPath: Type = secret;
export const addresses: Type = { kind: "text", holdsAddresses: true };
export const amount: Type = { kind: "integer", min: 0 };

export const integer = (min?: number, max?: number): Type => ({ kind: "integer", min, max });
export const listOf = (item: Type, max?: number): Type => ({ kind: "list", item, max });
export const oneOrMore = (item: Type): Type => ({ kind: "list", item, mayBeSingle: true });
export const matching = (pattern: RegExp, phrase: string): Type => ({ kind: "text", form: [pattern, phrase] });
export const oneOf = (...words: string[]): Type => spelt(Object.fromEntries(words.map((word) => [word, word])));
export const spelt = (words: Record<string, string>): Type => ({ kind: "text", words });

/** A word in capitals, such as REGION, is a placeholder that no pattern of braces or dollars gives away. */
export const region = matching(/^(?:[a-z][a-z\d-]*|[A-Z_]+)$/, "a region in lower case, such as us-west1");
/** Older projects have their domain before the id. Underscores and capitals are how examples write a placeholder. */
export const projectId = matching(
  /^(?:[a-z\d.-]+:)?[a-z\d_-]+$|^[A-Z][A-Z\d_-]*$/,
  "a project's id, of lower-case letters, digits and hyphens",
);
export const host = matching(/^(?![a-z]+:\/\/)\S+$/i, "a host name or an address, without a scheme");
export const domainName = matching(
  /^(?:\*\.)?(?:\w(?:[\w-]{0,61}\w)?(?:\.|$))+$|^[\da-f:.]+$/i,
  "a domain name or an address",
);
export const url = matching(/^https?:\/\/\S+$/i, "a URL that starts with http:// or https://");
export const httpsUrl = matching(/^https:\/\/\S+$/i, "a URL that starts with https://");
export const absolutePath = matching(/^\//, "an absolute path");
export const email = matching(/^[^\s@]+@[^\s@]+$|^[A-Z_\d]+$/, "an e-mail address");
export const effect = spelt({
  NoSchedule: "NO_SCHEDULE",
  PreferNoSchedule: "PREFER_NO_SCHEDULE",
  NoExecute: "NO_EXECUTE",
});

/** Older files are read, but what they lack was not always refused. */
export const CURRENT = ">=1.28.0";
export const NO_STATED_FAILURE = "Google states no failure";

export interface Table {
  readonly file: Rows;
  /** These rows add to those that the file's rows give the API, or take the place of their types. */
  readonly api?: Rows;
}
