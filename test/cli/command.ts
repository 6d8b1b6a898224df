import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished } from "vitest";
import type { Finding } from "../../lib/rule/finding";
import type { Props } from "../../lib/util/objects";

export const MAIN = resolve(__dirname, "../../dist/lib/cli/main.js");

export interface Outcome {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

interface Surroundings {
  readonly input?: string | Buffer;
  readonly env?: NodeJS.ProcessEnv;
  /** Code to run before the command starts. */
  readonly prelude?: string;
}

const bytesOf = (content: unknown): string | Buffer =>
  typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, undefined, 2);

/** The command reads the real clock, by which the samples' release goes out of support some day. */
const FIXED_CLOCK = `globalThis.Date = class extends Date {
  constructor(...given) { super(...(given.length > 0 ? given : ["2026-12-01T00:00:00Z"])); }
};`;

/** Node's arguments for running the built command on 1 December 2026. */
export const nodeArguments = (prelude = "") => [
  `--import=data:text/javascript,${encodeURIComponent(FIXED_CLOCK + prelude)}`,
  MAIN,
];

/** A folder with these files, for the running test to use the built command in. */
export function folderWith(files: Props = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "gkeonprem-cli-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name: string) => join(root, name);
  const write = (name: string, content: unknown) => writeFileSync(path(name), bytesOf(content));
  const read = (name: string) => readFileSync(path(name), "utf8");
  for (const [name, content] of Object.entries(files)) write(name, content);

  /** A line is split at its spaces. */
  const run = (line: string | string[], { input, env, prelude }: Surroundings = {}): Outcome => {
    const words = typeof line === "string" ? line.split(" ") : line;
    const { status, stdout, stderr } = spawnSync(process.execPath, [...nodeArguments(prelude), ...words], {
      cwd: root,
      input,
      env: { ...process.env, NO_COLOR: undefined, FORCE_COLOR: undefined, ...env },
      encoding: "utf8",
      maxBuffer: Infinity,
    });
    return { status, stdout, stderr };
  };

  /** Runs `check` and reads its JSON report. */
  const check = (line: string, surroundings?: Surroundings) => {
    const { status, stdout, stderr } = run(`check --format json ${line}`, surroundings);
    expect(stderr).toBe("");
    const { findings, summary } = JSON.parse(stdout) as { findings: Finding[]; summary: Props };
    return { status, findings, summary, verdicts: findings.map(({ level, rule }) => `${level} ${rule}`) };
  };
  return { root, path, write, read, run, check };
}

/** Exit status 2, no report, and a single line that holds each of the words. */
export function expectRefusal({ status, stdout, stderr }: Outcome, ...words: string[]): void {
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^gkeonprem-policy: [^\n]+\n$/);
  for (const word of words) expect(stderr).toContain(word);
}
