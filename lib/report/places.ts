import type { Report } from "../api/report";
import { causesOf, listOf, placesOf, type Cause } from "../findings/causes";
import type { Finding } from "../rule/finding";
import { count } from "../util/words";

const MOST_PLACES = 5;

/** This is one line of a cause: a finding, which may stand for the other items of its list. */
export interface Place {
  readonly finding: Finding;
  readonly path: string;
  readonly findings: number;
}

/** Gives the causes that a report for people shows, of these findings. */
export function causesIn({ behind, verbose }: Report, findings: readonly Finding[]): Cause[] {
  const causes = causesOf(findings, behind, { exactly: verbose });
  // Each echo has a fingerprint of its own, which a waiver may need.
  const echoes = verbose ? causes.flatMap((cause) => cause.echoes) : [];
  return echoes.length > 0 ? [...causes, ...causesOf(echoes, behind, { exactly: true })] : causes;
}

/** Gives the places to show, and a phrase about the rest. */
export function shownPlaces(cause: Cause, verbose: boolean, most = MOST_PLACES): { places: Place[]; rest?: string } {
  const all = (verbose ? cause.findings.map((one) => [one] as const) : placesOf(cause)).map(
    ([finding, ...others]): Place => ({
      finding,
      path: others.length > 0 ? `${listOf(finding)} (${others.length + 1} entries)` : finding.path,
      findings: others.length + 1,
    }),
  );
  if (verbose || all.length <= most + 1) return { places: all };
  return { places: all.slice(0, most), rest: `and ${all.length - most} more, which --verbose lists` };
}

/** Says how many findings a cause has, and in how many places. */
export function sizeOf(cause: Cause, verbose: boolean): string {
  const [first, ...others] = cause.findings;
  const places = verbose ? cause.findings.length : placesOf(cause).length;
  const findings = places < cause.findings.length ? `, with ${cause.findings.length} findings` : "";
  const differ = others.some(({ message }) => message !== first.message);
  return `${count(places, "place")}${findings}${differ && !verbose ? "; the message is that of the first" : ""}`;
}
