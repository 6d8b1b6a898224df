import type { z } from "zod";
import { parseVersionRange, VersionRange } from "../google/version-range";
import { parseCidr } from "../net/ip-range";
import { isDay } from "../util/days";
import { once } from "../util/objects";
import { quote } from "../util/printable";

/** Loading zod takes longer than checking a site, and a run without a config has nothing to validate. */
export function zod(): typeof z {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return (require("zod") as typeof import("zod")).z;
}

/** This is a rule's option whose default can be had without its schema. */
export class Option<T> {
  readonly schema: () => z.ZodType;

  constructor(
    description: string,
    build: (library: typeof z) => z.ZodType<T>,
    readonly fallback: T,
  ) {
    this.schema = once(() => {
      const schema = build(zod());
      return (fallback === undefined ? schema.optional() : schema.prefault(this.written)).describe(description);
    });
  }

  /** Gives the default as a config would write it. */
  get written(): unknown {
    return this.fallback instanceof VersionRange ? this.fallback.toString() : this.fallback;
  }
}

export function option<T>(description: string, build: (library: typeof z) => z.ZodType<T>): Option<T | undefined>;
export function option<T>(
  description: string,
  build: (library: typeof z) => z.ZodType<T>,
  fallback: NoInfer<T>,
): Option<T>;
export function option<T>(
  description: string,
  build: (library: typeof z) => z.ZodType<T>,
  fallback?: T,
): Option<T | undefined> {
  return new Option(description, build, fallback);
}

const declared = new WeakMap<object, Record<string, unknown>>();

/** Gives each option's zod schema, which for an `Option` is built on first use. */
export function schemasOf(options: Record<string, z.ZodType | Option<unknown>>): Record<string, z.ZodType> {
  const schemas = {};
  for (const [name, one] of Object.entries(options))
    Object.defineProperty(schemas, name, { enumerable: true, get: one instanceof Option ? one.schema : () => one });
  declared.set(schemas, options);
  return schemas;
}

/** Finds the `Option` behind one of the schemas that `schemasOf` gave. */
export function optionBehind(schemas: object, name: string): Option<unknown> | undefined {
  const one = declared.get(schemas)?.[name];
  return one instanceof Option ? one : undefined;
}

/**
 * Makes the schema of a text that must parse. Its JSON Schema says only "string", because Pulumi fails every stack,
 * related or not, on a config that breaks its schema.
 */
export function parsedText<T>(what: string, parse: (text: string) => T | undefined): z.ZodType<T, string> {
  return zod()
    .string()
    .transform((text, context) => {
      const value = parse(text);
      if (value !== undefined) return value;
      context.addIssue({ code: "custom", message: `${quote(text)} is not ${what}` });
      return zod().NEVER;
    });
}

export const cidrSchema = once(() => parsedText("a CIDR", parseCidr));
export const versionRangeSchema = once(() =>
  parsedText("a version or semver range that any release could be in", parseVersionRange),
);
export const daySchema = once(() =>
  parsedText("a date of the form YYYY-MM-DD", (text) => (isDay(text) ? text : undefined)),
);
