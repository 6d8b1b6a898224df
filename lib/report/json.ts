import { toJson } from "../io/json";
import { evidenceOf } from "./evidence";
import { countsOf, type Report } from "./report";

export function renderJson(report: Report): string {
  const { findings, notes, unjudged, unusedWaivers } = report;
  const { verdict, ...evidence } = evidenceOf(report);
  return toJson({ verdict, findings, summary: { ...countsOf(report), notes, unjudged, unusedWaivers }, ...evidence });
}
