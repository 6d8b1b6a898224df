import fc from "fast-check";
import { expect, it } from "vitest";
import { GlobIndex, matchesGlob } from "../../lib/util/glob";
import { printable, quote } from "../../lib/util/printable";
import { list } from "../../lib/util/words";
import { holds } from "../seeded";

it("matches globs as the equivalent regular expression does", () => {
  const text = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  holds(
    fc.tuple(text("a", "[", ".", "*", "?"), text("a", "[", ".", "*")),
    ([glob, subject]) => {
      const pattern = [...glob].map((one) => ({ "*": ".*", "?": ".", a: "a" })[one] ?? `\\${one}`).join("");
      expect(matchesGlob(glob, subject)).toBe(new RegExp(`^${pattern}$`).test(subject));
    },
    3000,
  );
});

it("spells out what a terminal would act on, and leaves other text alone", () => {
  expect(printable("\x1b[31m\n\x9b\u202eé名")).toBe(String.raw`\u001b[31m\u000a\u009b\u202e` + "é名");
});

it("quotes a value without a URL's credentials, and cuts a long one", () => {
  expect(quote("http://user:p@ss@proxy.example.com")).toBe('"http://***@proxy.example.com"');
  expect(quote("x".repeat(500))).toHaveLength(83);
});

it("names a few items and counts the rest", () => {
  expect([[], [1], [1, 2], [1, 2, 3, 4, 5, 6]].map((items) => list(items))).toEqual([
    "none",
    "1",
    "1 and 2",
    "1, 2, 3, 4 and 2 more",
  ]);
});

it("spells out every direction mark", () => {
  expect(printable("\u200e\u200f\u061c")).toBe(String.raw`\u200e\u200f\u061c`);
});

it("masks credentials without a scheme too, and leaves an e-mail address", () => {
  expect(quote("robot:pw@registry.example.com:5000")).toBe('"***@registry.example.com:5000"');
  expect(quote("team@example.com")).toBe('"team@example.com"');
  expect(quote("://".repeat(80_000))).toHaveLength(83);
});

it("offers every glob that matches as a candidate, and few others", () => {
  const text = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 5 });
  holds(fc.tuple(fc.array(text("a", "b", "*", "?")), text("a", "b")), ([globs, subject]) => {
    const matching = (some: string[]) => some.filter((glob) => matchesGlob(glob, subject)).sort();
    expect(matching(new GlobIndex(globs, (glob) => [glob]).candidates([subject]))).toEqual(matching(globs));
  });
  const many = Array.from({ length: 5000 }, (_, at) => `module.*.site-${at}-*`);
  expect(new GlobIndex(many, (glob) => [glob]).candidates(["module.a.site-42-b"])).toEqual(["module.*.site-42-*"]);
});
