import { PROFILES, type Config, type Profile } from "../config/config";
import type { InventoryFile } from "../inventory/format";
import { InputError } from "../io/input-error";
import type { Rule } from "../rule/rule";
import { didYouMean } from "../util/nearest";
import { isObject, isText, listAt } from "../util/objects";
import { quote } from "../util/printable";
import { FAIL_ON, type FailOn } from "./report";

type OneOrMore<T> = T | readonly T[];

/** These are the options of `gkeonprem-policy check`, under the same names. */
export interface CheckFilesOptions {
  /** Each is a config or the path of one. A later one overrides an earlier one. */
  readonly config?: OneOrMore<Config | string>;
  readonly profile?: Profile;
  /** Each is an inventory, or the path of one or of anything that can be checked. */
  readonly inventory?: OneOrMore<InventoryFile | string>;
  /** These are the same files as they were, for the change rules. */
  readonly previous?: OneOrMore<string>;
  /** This is the whole list of rules, or the path of a module that exports it as `rules`. */
  readonly rules?: readonly Rule[] | string;
  /** This is a list of a team's waivers, or the path of one in YAML or JSON. The fleet option `teamWaivers` limits them. */
  readonly teamWaivers?: readonly object[] | string;
  /** These globs are passed over in folders. */
  readonly exclude?: OneOrMore<string>;
  /** This folder holds the Terraform configuration or the Pulumi program, for the line to edit. */
  readonly source?: string;
  readonly now?: Date;
  /** This is the lowest level that gives the verdict `blocked`. */
  readonly failOn?: FailOn;
  /** Relative paths start here. The default is the current folder. */
  readonly cwd?: string;
}

export function toList<T>(given: OneOrMore<T> | undefined): readonly T[] {
  return given === undefined ? [] : Array.isArray(given) ? (given as readonly T[]) : [given as T];
}

const areTexts = (value: unknown): boolean => toList(value).every(isText);
const arePathsOrObjects = (value: unknown): boolean => toList(value).every((one) => isText(one) || isObject(one));
const oneOf = (words: readonly string[]): Expectation => [
  `one of ${words.join(", ")}`,
  (value) => words.includes(value as string),
];

type Expectation = readonly [form: string, holds: (value: unknown) => boolean];

const EXPECTED: Record<keyof CheckFilesOptions, Expectation> = {
  config: ["an object or a path", arePathsOrObjects],
  profile: oneOf(PROFILES),
  inventory: ["an object or a path", arePathsOrObjects],
  previous: ["a path", areTexts],
  rules: ["a list of rules or a path", (value) => isText(value) || listAt(value).length > 0],
  teamWaivers: ["a list or a path", (value) => isText(value) || Array.isArray(value)],
  exclude: ["a glob", areTexts],
  source: ["a path", isText],
  now: ["a valid Date", (value) => value instanceof Date && !Number.isNaN(value.getTime())],
  failOn: oneOf(FAIL_ON),
  cwd: ["a path", isText],
};

/** A caller in JavaScript has no types to catch a misspelt option, which would otherwise change the verdict in silence. */
export function refuseBadOptions(paths: unknown, options: CheckFilesOptions): void {
  if (toList(paths).length === 0 || !areTexts(paths)) throw new InputError("give at least one path to check");
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(EXPECTED, name))
      throw new InputError(`${quote(name)} is no option${didYouMean(name, Object.keys(EXPECTED))}`);
    const [form, holds] = EXPECTED[name as keyof CheckFilesOptions];
    if (value !== undefined && !holds(value))
      throw new InputError(`the option ${name} must be ${form}, and is ${quote(value)}`);
  }
}
