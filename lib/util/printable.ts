import { shortened } from "./words";

/** Control characters, line separators and direction marks: all that can move a cursor or reorder a line. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu;
const LONGEST_QUOTE = 80;

/** Spells out what a terminal would act on, so that users' text stays text. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A user's value as a message shows it: quoted, short, and without the credentials of a URL. */
export function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  if (typeof value !== "string") return String(value);
  return `"${shortened(withoutCredentials(value), LONGEST_QUOTE)}"`;
}

/** Masks the `user:password@` of an address, and under a scheme a bare token too. An e-mail address stays. */
export function withoutCredentials(text: string): string {
  const at = text.lastIndexOf("@");
  if (at < 0 || text.lastIndexOf(":", at) < 0) return text;
  const scheme = /^\s*[a-z][a-z\d+.-]*:\/\//i.exec(text)?.[0] ?? "";
  return `${scheme}***${text.slice(at)}`;
}
