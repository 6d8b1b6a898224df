import { LocalWorkspace, PulumiCommand, type PolicyEvent, type Stack } from "@pulumi/pulumi/automation";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { requireTool, ROOT } from "../tools";
import { createSandbox } from "./sandbox";

export interface RunOptions {
  readonly stack?: string;
  /** The pack's folder. The default is this checkout; null runs without `--policy-pack`. */
  readonly pack?: string | null;
  /** For `--policy-pack-config`: a path, or the config itself. */
  readonly config?: string | object;
  readonly stackConfig?: Record<string, string>;
  readonly flags?: readonly string[];
}

export interface Outcome {
  readonly passed: boolean;
  readonly violations: readonly PolicyEvent[];
  /** What the CLI printed on standard output. */
  readonly output: string;
  readonly error?: string;
  /** How long the operation itself took. */
  readonly seconds: number;
}

type Runner = PulumiCommand & { run(args: string[], ...rest: unknown[]): unknown };

/** The real Pulumi CLI, running inline programs against stand-in providers. */
export class Engine {
  private readonly pulumi = requireTool("pulumi");
  private readonly sandbox = createSandbox(this.pulumi);
  readonly env: Record<string, string>;

  constructor(env: Record<string, string> = {}) {
    this.env = { ...this.sandbox.env, ...env };
  }

  get folder(): string {
    return this.sandbox.folder;
  }

  preview(program: () => unknown, options: RunOptions = {}): Promise<Outcome> {
    return this.run("preview", program, options);
  }

  /** `pulumi up --skip-preview`. */
  up(program: () => unknown, options: RunOptions = {}): Promise<Outcome> {
    return this.run("up", program, options);
  }

  /** Any other command. Rejects when it fails. */
  async cli(args: readonly string[], cwd = this.folder): Promise<string> {
    const options = { cwd, env: { ...process.env, ...this.env }, maxBuffer: Infinity };
    return (await promisify(execFile)(this.pulumi, [...args, "--non-interactive"], options)).stdout;
  }

  export(stack = "dev", ...flags: string[]): Promise<string> {
    return this.cli(["stack", "export", "--stack", `organization/fleet/${stack}`, ...flags]);
  }

  dispose(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async run(operation: "preview" | "up", program: () => unknown, options: RunOptions): Promise<Outcome> {
    const { pack = ROOT, config, flags = [] } = options;
    const workDir = mkdtempSync(join(this.folder, "run-"));
    const configFile = typeof config === "object" ? join(workDir, "policy-config.json") : config;
    if (typeof config === "object" && configFile) writeFileSync(configFile, JSON.stringify(config));
    const stack = await this.stack(program, workDir, options, (args) =>
      args[0] === operation ? [...args, ...flags] : args,
    );

    // By sequence number, since the Automation API may read the end of the event log twice.
    const events = new Map<number, PolicyEvent>();
    let output = "";
    let error: string | undefined;
    const start = performance.now();
    try {
      await stack[operation]({
        color: "never",
        policyPacks: pack === null ? [] : [pack],
        policyPackConfigs: configFile === undefined ? [] : [configFile],
        onEvent: ({ sequence, policyEvent }) => policyEvent && events.set(sequence, policyEvent),
        onOutput: (text) => (output += text),
      });
    } catch (failure) {
      error = String(failure);
    }
    const violations = [...events.values()];
    return { passed: error === undefined, violations, output, error, seconds: (performance.now() - start) / 1000 };
  }

  private async stack(
    program: () => unknown,
    workDir: string,
    options: RunOptions,
    editArgs: (args: string[]) => string[],
  ): Promise<Stack> {
    // The Automation API takes no flags of the caller's, so they are added where it starts the CLI.
    const real = (await PulumiCommand.get({ root: join(this.pulumi, "..", "..") }).catch(() =>
      PulumiCommand.get(),
    )) as Runner;
    const pulumiCommand = Object.create(real) as Runner;
    pulumiCommand.run = (args, ...rest) => real.run(editArgs(args), ...rest);
    const stack = await LocalWorkspace.createOrSelectStack(
      { projectName: "fleet", stackName: options.stack ?? "dev", program: async () => void (await program()) },
      { workDir, envVars: this.env, pulumiCommand },
    );
    for (const [key, value] of Object.entries(options.stackConfig ?? {})) await stack.setConfig(key, { value });
    return stack;
  }
}
