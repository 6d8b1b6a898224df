import { printable } from "../util/printable";
import { countsOf, type Report } from "./report";

/** JSON.stringify leaves some characters raw that a terminal acts on. Their escapes are valid JSON too. */
export function toJson(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2).replace(/[^\n -~]+/g, printable)}\n`;
}

export function renderJson(report: Report): string {
  const { findings, notes, unusedWaivers } = report;
  return toJson({ findings, summary: { ...countsOf(report), notes, unusedWaivers } });
}
