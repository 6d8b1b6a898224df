import type { CheckResult } from "../run/batch";
import { renderGithub } from "./github";
import { renderGitlab } from "./gitlab";
import { renderHtml } from "./html";
import { renderJson } from "./json";
import { renderJunit } from "./junit";
import { renderMarkdown } from "./markdown";
import { reportOf, type Report, type ReportOptions } from "./report";
import { renderSarif } from "./sarif";
import { renderText } from "./text";

export const formats = {
  text: renderText,
  json: renderJson,
  sarif: renderSarif,
  junit: renderJunit,
  markdown: renderMarkdown,
  html: renderHtml,
  github: renderGithub,
  gitlab: renderGitlab,
} satisfies Record<string, (report: Report) => string>;

export type Format = keyof typeof formats;

/** The report that the command would print for a result. */
export function renderReport(result: CheckResult, format: Format = "text", options: ReportOptions = {}): string {
  return formats[format](reportOf(result, options));
}
