import { renderHtml } from "./html";
import { renderJson } from "./json";
import { renderJunit } from "./junit";
import { renderMarkdown } from "./markdown";
import type { Report } from "./report";
import { renderSarif } from "./sarif";
import { renderText } from "./text";

export const formats = {
  text: renderText,
  json: renderJson,
  sarif: renderSarif,
  junit: renderJunit,
  markdown: renderMarkdown,
  html: renderHtml,
} satisfies Record<string, (report: Report) => string>;

export type Format = keyof typeof formats;
