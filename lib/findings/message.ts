import { printable } from "../util/printable";
import { shortened } from "../util/words";

const LONGEST_MESSAGE = 400;
const SHORTEST_FAULT = 140;

/** A message says what is wrong and where, then what to do, and then anything else. */
export interface MessageParts {
  readonly fault: string;
  readonly fix: string;
  /** This names a value that passes. */
  readonly advice?: string;
  readonly remarks: readonly string[];
}

/** Joins the parts. Of a message that is too long, the general fix gives way to advice first, and then the fault is cut. */
export function messageOf({ fault, fix, advice, remarks }: MessageParts): string {
  const joined = (...parts: (string | undefined)[]): string => printable(parts.filter(Boolean).join(" "));
  const whole = joined(fault, fix, advice, ...remarks);
  if (whole.length <= LONGEST_MESSAGE) return whole;
  const rest = joined(advice?.length ? advice : fix, ...remarks);
  const room = Math.max(SHORTEST_FAULT, LONGEST_MESSAGE - rest.length - 2);
  return shortened(joined(shortened(printable(fault), room), rest), LONGEST_MESSAGE - 1);
}
