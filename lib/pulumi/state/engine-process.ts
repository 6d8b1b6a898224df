import { execFile } from "node:child_process";
import { readFile, readlink } from "node:fs/promises";
import { basename } from "node:path";
import { promisify } from "node:util";

/** This is what the system shows of the `pulumi` that runs the pack. Pulumi itself tells a pack none of it. */
export interface EngineProcess {
  readonly folder: string;
  /** These two are left out where the CLI is not among the pack's parents under its usual name. */
  readonly program?: string;
  readonly args?: readonly string[];
}

interface Process extends Required<EngineProcess> {
  readonly parent: number;
}

/** A language host and a launcher's shell may stand between the CLI and the pack. */
const MOST_PARENTS = 4;

export async function findEngineProcess(platform = process.platform): Promise<EngineProcess | undefined> {
  const describe = platform === "linux" ? fromProc : platform === "darwin" ? fromPs : undefined;
  const parents: Process[] = [];
  while (describe && parents.length < MOST_PARENTS) {
    const one = await describe(parents.at(-1)?.parent ?? process.ppid).catch(() => undefined);
    if (!one) break;
    if (basename(one.args[0] ?? "") === "pulumi") return one;
    parents.push(one);
  }
  return parents[0] && { folder: parents[0].folder };
}

/** Tells whether the command line proves that the change is to the whole stack. */
export function coversWholeStack(engine: EngineProcess | undefined): boolean {
  return engine?.args?.every((arg) => !/^--(?:target|exclude)|^-[a-z]*[tx]/i.test(arg)) === true;
}

async function fromProc(pid: number): Promise<Process> {
  const [folder, line, status] = await Promise.all([
    readlink(`/proc/${pid}/cwd`),
    readFile(`/proc/${pid}/cmdline`, "utf8"),
    readFile(`/proc/${pid}/status`, "utf8"),
  ]);
  const parent = Number(/^PPid:\s*(\d+)/m.exec(status)?.[1]);
  return { folder, program: `/proc/${pid}/exe`, args: line.split("\0"), parent };
}

async function fromPs(pid: number): Promise<Process | undefined> {
  const output = async (program: string, ...args: string[]): Promise<string> =>
    (await promisify(execFile)(program, [...args, "-p", String(pid)], { timeout: 5000 })).stdout;
  const [line, files] = await Promise.all([
    output("ps", "-ww", "-o", "ppid=", "-o", "args="),
    output("lsof", "-a", "-d", "cwd", "-Fn"),
  ]);
  const [parent, program = "", ...args] = line.trim().split(/\s+/);
  const folder = /^n(.+)/m.exec(files)?.[1];
  return folder === undefined ? undefined : { folder, program, args: [program, ...args], parent: Number(parent) };
}
