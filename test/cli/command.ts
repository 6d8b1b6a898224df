import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Readable } from "node:stream";
import { expect, onTestFinished } from "vitest";
import { main } from "../../lib/cli/program";
import type { Finding } from "../../lib/rule/finding";
import type { Props } from "../../lib/util/objects";

export interface Outcome {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

interface Surroundings {
  readonly input?: string | Buffer;
  readonly colour?: boolean;
  /** A folder below the root. */
  readonly cwd?: string;
}

const bytesOf = (content: unknown): string | Buffer =>
  typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, undefined, 2);

export const NOW = "2026-12-01T00:00:00Z";

/** A folder with these files, for the running test to use the command in. */
export function folderWith(files: Props = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "gkeonprem-cli-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name: string) => join(root, name);
  const write = (name: string, content: unknown) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), bytesOf(content));
  };
  const read = (name: string) => readFileSync(path(name), "utf8");
  for (const [name, content] of Object.entries(files)) write(name, content);

  /** A line is split at its spaces. */
  const run = async (
    line: string | string[],
    { input = "", colour = false, cwd = "" }: Surroundings = {},
  ): Promise<Outcome> => {
    let [stdout, stderr] = ["", ""];
    const status = await main(typeof line === "string" ? line.split(" ") : line, {
      stdin: () => Readable.from([Buffer.from(input)]),
      stdout: (text) => void (stdout += text),
      stderr: (text) => void (stderr += text),
      cwd: path(cwd),
      colour,
      now: new Date(NOW),
    });
    return { status, stdout, stderr };
  };

  /** Runs `check` and reads its JSON report. */
  const check = async (line: string, surroundings?: Surroundings) => {
    const { status, stdout, stderr } = await run(`check --format json ${line}`, surroundings);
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

/** Exit status 2, and a report that names a file as not read, with each of the words. */
export function expectUnread({ status, stdout }: Outcome, file: string, ...words: string[]): void {
  expect(status).toBe(2);
  for (const word of [`Not read: ${file} `, ...words]) expect(stdout).toContain(word);
}
