import { reportOf, type Report, type ReportOptions } from "../api/report";
import { reportDataOf } from "../api/report-data";
import type { CheckResult } from "../engine/batch";
import { toJson } from "../io/json";
import { renderGithub } from "./github";
import { renderGitlab } from "./gitlab";
import { renderHtml } from "./html";
import { renderJunit } from "./junit";
import { renderMarkdown } from "./markdown";
import { renderSarif } from "./sarif";
import { renderText } from "./text";

export const formats = {
  text: renderText,
  json: (report) => toJson(reportDataOf(report)),
  sarif: renderSarif,
  junit: renderJunit,
  markdown: renderMarkdown,
  html: renderHtml,
  github: renderGithub,
  gitlab: renderGitlab,
} satisfies Record<string, (report: Report) => string>;

export type Format = keyof typeof formats;

/** Gives the report that the command would print for a result. */
export function renderReport(result: CheckResult, format: Format = "text", options: ReportOptions = {}): string {
  return formats[format](reportOf(result, options));
}
