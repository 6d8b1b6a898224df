import { execFile, type ExecFileException } from "node:child_process";
import { MAX_BYTES } from "../../io/files";
import { isObject, objectAt, textAt, type Props } from "../../util/objects";
import type { Backend } from "./backend";
import { ReadError } from "./read-error";
import { fullName, type Environment, type StackName } from "./stack-name";

export const TIMEOUT_SECONDS = 30;

/** This is a row of `pulumi stack ls`. */
export interface Listed {
  readonly name: string;
  /** Changes whenever the stack does. It is undefined while the stack is being updated, or if it never was. */
  readonly stamp: string | undefined;
  readonly isEmpty: boolean;
}

export class TimeoutError extends ReadError {}

/** These would set flags such as `--show-secrets`, choose a stack, or hand on the stack's decrypted config. */
const WITHHELD = /^PULUMI_(?:OPTION_|STACK$|CONFIG$)/;

/** Runs the commands of Pulumi's that only read. The Automation API is of no use here, since it selects stacks. */
export class Cli {
  private readonly env: Environment;

  constructor(
    private readonly backend: Backend,
    env: Environment,
    private readonly seconds = TIMEOUT_SECONDS,
  ) {
    this.env = {
      ...Object.fromEntries(Object.entries(env).filter(([name]) => !WITHHELD.test(name))),
      PULUMI_BACKEND_URL: backend.url,
      PULUMI_SKIP_UPDATE_CHECK: "true",
    };
  }

  async export(stack: StackName, withSecrets = false): Promise<Props> {
    const args = ["stack", "export", `--stack=${fullName(stack)}`, ...(withSecrets ? ["--show-secrets"] : [])];
    const file: unknown = JSON.parse(await this.run(args));
    if (!isObject(file) || !("deployment" in file)) throw new Error("no export");
    return file;
  }

  /** Lists the stacks of one project, or all that the user may see. */
  async list(project?: string): Promise<Listed[]> {
    const args = ["stack", "ls", "--all", ...(project === undefined ? [] : [`--project=${project}`]), "--json"];
    const rows = (JSON.parse(await this.run(args, "--fully-qualify-stack-names")) as unknown[] | null) ?? [];
    return rows.map(objectAt).map(({ name, lastUpdate, resourceCount, updateInProgress }) => ({
      name: textAt(name) ?? "",
      stamp: lastUpdate && !updateInProgress ? JSON.stringify([lastUpdate, resourceCount]) : undefined,
      isEmpty: resourceCount === 0 && !updateInProgress,
    }));
  }

  async version(program?: string): Promise<string> {
    return (await this.run(["version"], undefined, program)).trim();
  }

  private run(args: readonly string[], flag?: string, program = "pulumi"): Promise<string> {
    const all = [...args, ...(flag ? [flag] : []), "--non-interactive"];
    const options = {
      cwd: this.backend.folder,
      env: this.env,
      timeout: this.seconds * 1000,
      killSignal: "SIGKILL",
      maxBuffer: MAX_BYTES,
      windowsHide: true,
    } as const;
    return new Promise((resolve, reject) => {
      const child = execFile(program, all, options, (error, stdout, stderr) =>
        error ? reject(this.explain(error, stderr, args)) : resolve(stdout),
      );
      child.stdin?.end();
    });
  }

  private explain({ code, killed }: ExecFileException, stderr: string, args: readonly string[]): ReadError {
    const tryIt = `Run \`pulumi ${args.join(" ")}\` to see why.`;
    if (code === "ENOENT") return new ReadError("there is no `pulumi` on PATH", "Put the Pulumi CLI on PATH.");
    if (killed && typeof code !== "string")
      return new TimeoutError(`the Pulumi CLI did not answer within ${this.seconds} s`, tryIt);
    if (/\b40[134]\b|no stack named|unauthorized|forbidden|permission denied/i.test(stderr))
      return new ReadError("Pulumi does not find it, or you have no right to read it", "Ask for the right to read it.");
    if (/passphrase/i.test(stderr))
      return new ReadError("the pack cannot ask for the passphrase", "Set PULUMI_CONFIG_PASSPHRASE.");
    return new ReadError("the Pulumi CLI failed", tryIt);
  }
}
