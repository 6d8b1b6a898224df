import * as z from "zod";
import { parseCidr } from "../net/ip-range";
import { quote } from "../util/printable";
import { parseVersionRange } from "../versions/version-range";

/**
 * Text that must parse. The JSON Schema says only "string", because Pulumi fails every stack, related or not, on a
 * config that breaks its schema.
 */
export function parsedText<T>(what: string, parse: (text: string) => T | undefined): z.ZodType<T, string> {
  return z.string().transform((text, context) => {
    const value = parse(text);
    if (value !== undefined) return value;
    context.addIssue({ code: "custom", message: `${quote(text)} is not ${what}` });
    return z.NEVER;
  });
}

export const cidrOption = parsedText("a CIDR", parseCidr);
export const versionRangeOption = parsedText("a version or semver range", parseVersionRange);

export const DAY_MS = 24 * 60 * 60 * 1000;

/** The calendar day in UTC, as `YYYY-MM-DD`. */
export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}

export const dayOption = parsedText("a date of the form YYYY-MM-DD", (text) => {
  const time = new Date(`${text}T00:00:00Z`);
  return !Number.isNaN(time.getTime()) && dayOf(time) === text ? text : undefined;
});
