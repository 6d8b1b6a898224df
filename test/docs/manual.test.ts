import MarkdownIt from "markdown-it";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { rules } from "../../lib";
import { configProblems } from "../../lib/config/config";
import { RuleSet } from "../../lib/engine/rule-set";

const PAGES = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

const tokensOf = (page: string) => new MarkdownIt().parse(readFileSync(page, "utf8"), {});

function anchorsOf(page: string) {
  const headings = tokensOf(page).filter((_, at, all) => all[at - 1]?.type === "heading_open");
  return headings.map(({ content }) =>
    content
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

describe("the manual", () => {
  it.each(PAGES)("links from %s only to files and headings that exist", (page) => {
    const targets = tokensOf(page)
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
      .map(String)
      .filter((target) => !target.startsWith("https:"));
    const broken = [...new Set(targets)].filter((target) => {
      const [path, anchor] = target.split("#");
      const file = path ? join(dirname(page), path) : page;
      return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  it("shows only valid configs", () => {
    const configs = PAGES.flatMap(tokensOf).flatMap(({ info, content }) =>
      info === "json" ? JSON.parse(content) : [],
    );
    expect(configs.length).toBeGreaterThan(2);
    for (const config of configs) expect(configProblems(config, new RuleSet(rules).configure(config).all)).toEqual([]);
  });

  it("has the package's version at the top of the changelog, and wherever it names one", () => {
    const { version } = JSON.parse(readFileSync("package.json", "utf8"));
    expect(/^## (.*)/m.exec(readFileSync("CHANGELOG.md", "utf8"))?.[1]).toBe(version);
    const named = PAGES.flatMap((page) => [
      ...readFileSync(page, "utf8").matchAll(/gkeonprem-policy(?:@v| )(\d[\d.]+)/g),
    ]);
    expect(new Set(named.map(([, one]) => one))).toEqual(new Set([version]));
  });

  it("gives the number of rules", () => {
    expect(/\[(\d+) rules\]/.exec(readFileSync("README.md", "utf8"))?.[1]).toBe(String(rules.length));
  });
});
