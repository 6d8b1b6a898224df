import { printable } from "../util/printable";
import { shortened } from "../util/words";

const LONGEST_MESSAGE = 400;
const SHORTEST_FAULT = 140;
const SHORTEST_REASON = 60;

/** A message says what is wrong and where, then what to do, and then anything else. */
export interface MessageParts {
  readonly fault: string;
  readonly fix: string;
  /** This names a value that passes. */
  readonly advice?: string;
  readonly remarks: readonly string[];
  /** Holds the reason of a waiver, which the last remark leads up to. */
  readonly reason?: string;
}

/**
 * Joins the parts. Of a message that is too long, a waiver's reason is cut first, then the general fix gives way to
 * advice, and last the fault is cut.
 */
export function messageOf({ fault, fix, advice, remarks, reason = "" }: MessageParts): string {
  const joined = (...parts: (string | undefined)[]): string => printable(parts.filter(Boolean).join(" "));
  const roomBeside = (text: string, least: number): number => Math.max(least, LONGEST_MESSAGE - text.length - 1);
  const start = joined(fault, fix, advice, ...remarks);
  const why = withinWords(printable(reason), roomBeside(start, SHORTEST_REASON));
  const whole = why ? `${start} ${why}` : start;
  if (whole.length <= LONGEST_MESSAGE) return whole;
  const rest = joined(advice?.length ? advice : fix, ...remarks, why);
  return withinWords(joined(withinWords(printable(fault), roomBeside(rest, SHORTEST_FAULT)), rest), LONGEST_MESSAGE);
}

/** Half an address or a name would read as another one, so the cut is made between words. */
function withinWords(text: string, most: number): string {
  if (text.length <= most) return text;
  const end = text.lastIndexOf(" ", most - 2);
  return end > 0 ? `${text.slice(0, end)} …` : shortened(text, most - 1);
}
