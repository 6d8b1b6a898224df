import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";

it.each([".", "./pulumi", "./testing"])("the entry %s starts nothing and loads no Pulumi SDK", (entry) => {
  const script = `require("gkeonprem-policy${entry.slice(1)}"); console.log(Object.keys(require.cache).filter((path) => path.includes("@pulumi")).length)`;
  expect(execFileSync("node", ["-e", script], { encoding: "utf8", timeout: 60_000 })).toBe("0\n");
});
