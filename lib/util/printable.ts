import { shortened } from "./words";

/** Holds control characters, line separators and direction marks: all that can move a cursor or reorder a line. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu;
const LONGEST_QUOTE = 80;

/** Spells out what a terminal would act on, so that users' text stays text. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Gives a user's value as a message shows it: quoted, short, and without the credentials of a URL. */
export function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  if (typeof value !== "string") return String(value);
  return `"${shortened(withoutCredentials(value), LONGEST_QUOTE)}"`;
}

const SCHEME = /^\s*[a-z][a-z\d+.-]*:\/\//i;
const HOST_AND_PATH = /^(?:\[[\da-f:.]+\]|[\w.*${}-]*)(?::\d{0,5})?(?:[/?#]\S*)?\s*$/i;

/** Masks the `user:password@` of an address, a bare token under a scheme, and a URL that does not parse. */
export function withoutCredentials(text: string): string {
  const [scheme = ""] = SCHEME.exec(text) ?? [];
  const at = text.lastIndexOf("@");
  if (scheme && !HOST_AND_PATH.test(text.slice(Math.max(at + 1, scheme.length)))) return `${scheme}***`;
  return at < 0 || text.lastIndexOf(":", at) < 0 ? text : `${scheme}***${text.slice(at)}`;
}

/** Does the same for a text that is meant as a URL or a host, where a password may also follow a missing scheme. */
export function withoutUrlCredentials(text: string): string {
  if (SCHEME.test(text) || /^[\da-f:.]*::[\da-f:.]*$/i.test(text)) return withoutCredentials(text);
  const at = text.lastIndexOf("@");
  if (!HOST_AND_PATH.test(text.slice(at + 1).trim())) return "***";
  return at < 0 ? text : `***${text.slice(at)}`;
}
