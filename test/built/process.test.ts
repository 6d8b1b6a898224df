import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { version } from "../../package.json";
import { expectRefusal, folderWith } from "../cli/command";
import { OVERLAP, planOf, VALID } from "../cli/documents";

const MAIN = resolve(__dirname, "../../dist/lib/cli/main.js");

const preloading = (code: string) => `--import=data:text/javascript,${encodeURIComponent(code)}`;
const COMMAND = ["--require", resolve(__dirname, "../fixed-clock.cjs"), MAIN];

const badPools = (length: number) =>
  planOf({ vmwareNodePool: Array.from({ length }, (_, index) => ({ name: `POOL_${index}` })) });

/** A folder in which to run shell lines, where `"$@"` is the built command. */
function shellWith(files = {}) {
  const folder = folderWith({ "valid.json": planOf(VALID), "overlap.json": planOf(OVERLAP), ...files });
  const sh = (line: string, env = {}) => {
    const { status, stdout, stderr } = spawnSync("sh", ["-c", line, "sh", process.execPath, ...COMMAND], {
      cwd: folder.root,
      env: { ...process.env, NO_COLOR: undefined, ...env },
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    return { status, stdout, stderr };
  };
  return { ...folder, sh };
}

it("runs as a program straight from a build, which a global link to the checkout needs", () => {
  expect(execFileSync(MAIN, ["--version"], { encoding: "utf8" })).toBe(`${version}\n`);
});

describe("pipes", () => {
  it("reads standard input, and writes no colour", async () => {
    const { sh, run, read } = shellWith();
    expect(sh('cat overlap.json | "$@" check -')).toEqual(await run("check -", { input: read("overlap.json") }));
  });

  it.each([
    ["check valid.json", 0],
    ["check overlap.json --format html", 1],
    ["inventory valid.json", 0],
    ["--help", 0],
  ])("%s exits %i in silence when its reader has gone away", async (line, status) => {
    const child = spawn(process.execPath, [...COMMAND, ...line.split(" ")], { cwd: shellWith().root });
    child.stdout.destroy();
    const [stderr, [code]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect({ code, stderr: stderr.join("") }).toEqual({ code: status, stderr: "" });
  });

  it("writes the whole of a report that is larger than a pipe's buffer", () => {
    const { stdout } = shellWith({ "plan.json": badPools(500) }).sh('"$@" check plan.json --verbose | cat');
    expect(stdout.match(/\[finding /g)).toHaveLength(500);
  });
});

describe("colour on a terminal", () => {
  // The null device passes for a terminal, and what is written to it goes to standard error instead.
  const terminal = preloading("process.stdout.isTTY = true; process.stdout.write = (t) => process.stderr.write(t);");

  it.each([
    [undefined, true],
    ["", true],
    ["1", false],
  ])("under NO_COLOR=%s is %s", (NO_COLOR, coloured) => {
    const { stderr } = shellWith().sh('"$@" check overlap.json > /dev/null', { NO_COLOR, NODE_OPTIONS: terminal });
    expect(stderr).toContain("cidr-overlap");
    expect(stderr.includes("\x1b[")).toBe(coloured);
  });
});

describe("a redirected log", () => {
  it.each([
    ["/dev/stdout", ">> log"],
    ["/dev/stdout", "> log"],
    ["/dev/stderr", "2>> log >&2"],
    ["/dev/fd/3", "3>> log >&3"],
  ])("keeps its other lines under --output %s %s", (output, redirection) => {
    const { sh, read } = shellWith();
    sh(`{ echo before; "$@" check valid.json --format json --output ${output}; echo after; } ${redirection}`);
    expect(read("log")).toMatch(/^before\n\{[^]*"resources": 6[^]*\nafter\n$/);
  });
});

describe("a full disk", () => {
  it.runIf(existsSync("/dev/full")).each(["> /dev/full", "--output /dev/full"])("gives status 2 for %s", (target) => {
    expectRefusal(shellWith().sh(`"$@" check valid.json ${target}`), "space");
  });

  const onSmallDisk = (line: string) => `trap "" XFSZ; ulimit -f 1; "$@" check plan.json --fail-on never ${line}`;

  it("gives status 2 for a report that is cut short", () => {
    expectRefusal(shellWith({ "plan.json": badPools(50) }).sh(onSmallDisk("> report")), "stdout: ");
  });

  it.each(["--output", "--write-baseline"])("leaves the file of %s as it was", (flag) => {
    const { sh, read, root } = shellWith({ "plan.json": badPools(50), kept: "{}" });
    expectRefusal(sh(onSmallDisk(`${flag} kept`)), "kept: ");
    expect(read("kept")).toBe("{}");
    expect(readdirSync(root).sort()).toEqual(["kept", "overlap.json", "plan.json", "valid.json"]);
  });
});

describe("a large input", () => {
  const smallHeap = { NODE_OPTIONS: "--max-old-space-size=48" };
  const padded = (value: string) => `{"variables":{"padding":${value}},${JSON.stringify(planOf(OVERLAP)).slice(1)}`;

  it.each(["plan.json", "- < plan.json", "."])("gives status 2 and the flag when %s does not fit the heap", (input) => {
    const { sh } = shellWith({ "plan.json": padded(`[${"{},".repeat(3_000_000)}{}]`) });
    expectRefusal(sh(`ulimit -c 0; "$@" check ${input}`, smallHeap), "too large", "--max-old-space-size=");
  });

  it("keeps its verdict when it might not have fitted, and does", () => {
    const { sh } = shellWith({ "plan.json": padded(`"${"x".repeat(2_000_000)}"`) });
    expect(sh('"$@" check plan.json', smallHeap)).toEqual({
      status: 1,
      stdout: expect.stringContaining("mandatory cidr-overlap"),
      stderr: "",
    });
  });

  it("keeps what came through a pipe when it starts again in a second process", () => {
    const { sh } = shellWith({ "plan.json": padded(`"${"x".repeat(2_000_000)}"`) });
    for (const input of ["-", "/dev/stdin"])
      expect(sh(`cat plan.json | "$@" check ${input}`, smallHeap)).toMatchObject({ status: 1, stderr: "" });
  });

  it.each(["SIGTERM", "SIGKILL"] as const)("leaves no second process after %s", async (signal) => {
    // The module never returns in the second process, and says when it has got that far.
    const rules = `if (process.env.GKEONPREM_POLICY_FIRST_PROCESS) { fs.writeSync(1, "busy"); for (;;); }
      exports.rules = require(${JSON.stringify(resolve(MAIN, "../../index.js"))}).rules;`;
    const { root } = shellWith({
      "plan.json": padded(`"${"x".repeat(2_000_000)}"`),
      "rules.cjs": `const fs = require("fs"); ${rules}`,
    });
    const child = spawn(process.execPath, [MAIN, "check", "plan.json", "--rules", "rules.cjs"], {
      cwd: root,
      env: { ...process.env, ...smallHeap },
    });
    await once(child.stdout, "data");
    child.kill(signal);
    // The pipes close only when no process is left that holds them.
    expect(await once(child, "close")).toEqual([null, signal]);
  });

  it("is read at more than 100 MB", () => {
    const { sh } = shellWith({ "plan.json": padded(`"${"x".repeat(101_000_000)}"`) });
    expect(sh('"$@" check plan.json')).toMatchObject({ status: 1, stdout: expect.stringContaining("cidr-overlap") });
  });
});

it("writes no report after SIGTERM, and starts no second process", async () => {
  const { root, path } = shellWith();
  const child = spawn(process.execPath, [...COMMAND, "check", "-", "--output", "report.txt"], { cwd: root });
  // The write ends only once the command is reading, since it is more than a pipe holds.
  await new Promise((done) => child.stdin.write(" ".repeat(1_000_000), done));
  child.kill("SIGTERM");
  child.stdin.on("error", () => undefined);
  // The pipes close only when no process is left that holds them.
  await once(child, "close");
  expect(existsSync(path("report.txt"))).toBe(false);
});

it.each([
  ["waits for ever", "await new Promise(() => {});", "did not finish loading"],
  ["ends the process", "process.exit(0);", "ended before its verdict"],
])("a rules module that %s gives status 2", (_, code, words) => {
  expectRefusal(shellWith({ "rules.mjs": code }).sh('"$@" check valid.json --rules rules.mjs'), words);
});

it("a rules module that leaves a timer behind does not keep the command alive", () => {
  const library = JSON.stringify(resolve(MAIN, "../../index.js"));
  const { sh } = shellWith({ "rules.cjs": `setInterval(() => {}, 1000); exports.rules = require(${library}).rules;` });
  expect(sh('"$@" check overlap.json --rules rules.cjs')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("cidr-overlap"),
  });
});
