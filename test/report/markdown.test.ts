import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { placeOf, type Report } from "../../lib/api/report";
import { renderMarkdown } from "../../lib/report/markdown";
import { remarksOf, withPath } from "../../lib/report/wording";
import { shortened } from "../../lib/util/words";
import { NO_REPAIR, OVERLAP, VALID } from "../cli/documents";
import { MARKUP, mixedReport, reportHolding, reportOf } from "./reports";

const COMMENT_SIZE = 65_536;
const WORD_JOINER = "\u2060";

const renderer = new MarkdownIt({ html: true, linkify: true });
// GitHub makes no link of a bare host name.
renderer.linkify.set({ fuzzyLink: false });

/** What a reader sees: the kinds of element, the items of the list and the rows of the table. */
function pageOf(report: Report) {
  const tokens = renderer.parse(renderMarkdown(report), {});
  const kinds = new Set(tokens.flatMap((token) => [token, ...(token.children ?? [])]).map(({ type }) => type));
  const textAt = (at: number) => (tokens[at]?.children ?? []).map(({ content }) => content).join("");
  const after = (type: string, steps: number) =>
    tokens.flatMap((token, at) => (token.type === type ? textAt(at + steps).replaceAll(WORD_JOINER, "") : []));
  const cells = after("td_open", 1);
  const rows = Array.from({ length: cells.length / 4 }, (_, row) => cells.slice(row * 4, row * 4 + 4));
  const prose = tokens.flatMap(({ children }) => children ?? []).filter(({ type }) => type === "text");
  return { kinds, items: after("list_item_open", 2), rows, prose: prose.map(({ content }) => content).join("\n") };
}

it("is a heading and one line for a valid fleet", () => {
  expect(renderMarkdown(reportOf(VALID))).toMatch(
    /^### gkeonprem-policy: Passed\.\n\nChecked 6 resources: no findings\. \d+ rules ran\.\n$/,
  );
});

it("lists what blocks first, and what is waived last", () => {
  expect(pageOf(mixedReport()).rows.map(([level, rule]) => `${level} ${rule}`)).toEqual([
    "mandatory cidr-overlap",
    "advisory auto-repair",
    "waived proxy",
  ]);
});

it("opens with the verdict and what blocks, and folds the rest", () => {
  const [open, ...folds] = renderMarkdown(mixedReport()).split("<details>");
  expect(open).toMatch(/^### gkeonprem-policy: Blocked by 1 finding\.[^]*cidr-overlap/);
  expect(open).not.toMatch(/auto-repair|proxy|module/);
  expect(folds).toEqual([expect.stringContaining("auto-repair"), expect.stringContaining("calls 1 module")]);
});

it.each([
  ...Object.entries(MARKUP),
  ["a list marker", "- a"],
  ["a number", "1. a"],
  ["a rule", "---"],
  ["an indent", "     a"],
])("keeps %s as text", (_, text) => {
  const report = reportHolding(text);
  const { kinds, items, rows, prose } = pageOf(report);
  expect(kinds).toEqual(pageOf(mixedReport()).kinds);
  expect(items).toEqual(remarksOf(report).map((remark) => shortened(remark.trim(), 450)));
  expect(rows.map(([, , place, finding]) => [place, finding]).sort()).toEqual(
    report.findings.map((one) => [placeOf(one), `${withPath(one)} (finding ${one.fingerprint})`]).sort(),
  );
  // GitHub looks for these in the text after rendering it.
  expect(prose).not.toMatch(/[@#]\w|:\/\/|www\./);
});

describe("fits a pull request comment", () => {
  const sizeOf = (report: Report) => Buffer.byteLength(renderMarkdown(report));

  it("with thousands of findings, by counting those that it leaves out", () => {
    const pools = Array.from({ length: 2000 }, (_, index) => ({ name: `Pööl_${index}` }));
    const report = {
      ...reportOf({ vmwareAdminCluster: NO_REPAIR.vmwareCluster, vmwareNodePool: pools }),
      verbose: true,
    };
    const { rows, prose } = pageOf(report);
    expect(sizeOf(report)).toBeLessThan(COMMENT_SIZE);
    expect(rows.length).toBeGreaterThan(100);
    expect(rows.filter(([level]) => level !== "mandatory")).toMatchObject([{ 1: "auto-repair" }]);
    expect(prose).toContain(`And ${report.findings.length - rows.length} more findings`);
  });

  it("with many long remarks, and still shows the finding", () => {
    const report = reportOf(OVERLAP, { notes: Array.from({ length: 100 }, () => "@".repeat(5000)) });
    const { items, rows, prose } = pageOf(report);
    expect(sizeOf(report)).toBeLessThan(COMMENT_SIZE);
    expect(prose).toContain(`And ${remarksOf(report).length - items.length} more notes`);
    expect(rows).toHaveLength(1);
  });

  it("with every part at its longest", () => {
    const report = mixedReport();
    const long = "@".repeat(100);
    const findings = report.findings.flatMap((one) => Array.from({ length: 500 }, () => ({ ...one, message: long })));
    const notes = Array.from({ length: 500 }, () => long);
    expect(sizeOf({ ...report, findings, notes, failure: long.repeat(100) })).toBeLessThan(60_000);
  });

  it("with one very long name, which hides no other finding", () => {
    const report = reportOf({ bareMetalNodePool: { name: "a".repeat(100_000) }, ...OVERLAP });
    expect(sizeOf(report)).toBeLessThan(COMMENT_SIZE);
    expect(pageOf(report).rows.map(([, rule]) => rule)).toEqual(["names", "cidr-overlap"]);
  });
});
