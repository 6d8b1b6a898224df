import escape from "escape-html";
import { printable } from "../../util/printable";

/** This is finished HTML. Any other text is escaped on its way into the page. */
export class Markup {
  constructor(readonly html: string) {}
}

export type Content = Markup | string | number | false | undefined | readonly Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.html;
  if (typeof content === "object") return content.map(render).join("");
  return content === false || content === undefined ? "" : escape(printable(String(content)));
}

export function h(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, at) => part + render(contents[at])).join(""));
}

export function joined(items: readonly Content[], separator: Content): Content {
  return items.map((item, at) => [at > 0 && separator, item]);
}

/** The browser opens it for a search or a link, and the style opens it for print. A group hides with its last item. */
export function fold(summary: Content, content: Content, isOpen = false, isGroup = false): Markup {
  return h`<details${isGroup && h` class="group"`}${isOpen && " open"}><summary>${summary}</summary>${content}</details>\n`;
}

/** Each cell carries its heading, for windows in which the rows are stacked. */
export function table(
  headings: readonly string[],
  rows: readonly (readonly Content[])[],
  attributes: readonly Content[] = [],
): Markup {
  const cells = (row: readonly Content[]): Content =>
    row.map((cell, at) => h`<td data-label="${headings[at]}">${cell}</td>`);
  const head = headings.map((heading) => h`<th>${heading}</th>`);
  return h`<table><thead><tr>${head}</tr></thead><tbody>${rows.map((row, at) => h`<tr${attributes[at]}>${cells(row)}</tr>\n`)}</tbody></table>`;
}

export function badge(kind: string, text: Content = kind): Markup {
  return h`<span class="badge ${kind}">${text}</span>`;
}

/** An organization's own rule may cite anything, and only a web address is safe to follow. */
export function webLink(source: string): Content {
  return /^https?:\/\//.test(source) ? h`<a href="${source}" rel="noreferrer">${source}</a>` : source;
}
