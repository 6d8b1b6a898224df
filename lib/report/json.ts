import { toJson } from "../io/json";
import { countsOf, type Report } from "./report";

export function renderJson(report: Report): string {
  const { findings, notes, unjudged, unusedWaivers } = report;
  return toJson({ findings, summary: { ...countsOf(report), notes, unjudged, unusedWaivers } });
}
