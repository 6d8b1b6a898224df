import { shortened } from "./words";

/** Control characters, line separators and direction overrides: all that can move a cursor or reorder a line. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;
const URL_CREDENTIALS = /(?<=:\/\/).*@/s;
const LONGEST_QUOTE = 80;

/** Spells out what a terminal would act on, so that users' text stays text. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A user's value as a message shows it: quoted, short, and without the credentials of a URL. */
export function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  if (typeof value !== "string") return String(value);
  return `"${shortened(value.replace(URL_CREDENTIALS, "***@"), LONGEST_QUOTE)}"`;
}
