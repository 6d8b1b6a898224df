import { LocalWorkspace, PulumiCommand, type PolicyEvent, type Stack } from "@pulumi/pulumi/automation";
import { AsyncLocalStorage } from "node:async_hooks";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { requireTool, ROOT } from "../tools";
import { createSandbox } from "./sandbox";
import { standIns } from "./stand-ins";

export interface RunOptions {
  readonly project?: string;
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

const flagsOfRun = new AsyncLocalStorage<readonly string[]>();
let sharedCommand: Promise<PulumiCommand> | undefined;

/** The Automation API takes no flags of the caller's, so they are added where it starts the CLI. */
async function commandWithFlags(pulumi: string): Promise<PulumiCommand> {
  const real = (await PulumiCommand.get({ root: join(pulumi, "..", "..") }).catch(() => PulumiCommand.get())) as Runner;
  const command = Object.create(real) as Runner;
  command.run = (args, ...rest) => {
    const flags = args[0] === "preview" || args[0] === "up" ? flagsOfRun.getStore() : undefined;
    return real.run([...args, ...(flags ?? [])], ...rest);
  };
  return command;
}

/** The real Pulumi CLI, running inline programs against stand-in providers. */
export class Engine {
  private readonly pulumi = requireTool("pulumi");
  private readonly sandbox = createSandbox(this.pulumi);
  private readonly stacks = new Map<string, Promise<Stack>>();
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
    const options = { cwd, env: { ...process.env, ...(await standIns()), ...this.env }, maxBuffer: Infinity };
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
    const configFile = typeof config === "object" ? this.writeConfig(config) : config;
    const stack = await this.stack(options);

    // By sequence number, since the Automation API may read the end of the event log twice.
    const events = new Map<number, PolicyEvent>();
    let output = "";
    let error: string | undefined;
    const start = performance.now();
    try {
      await flagsOfRun.run<Promise<unknown>>(flags, () =>
        stack[operation]({
          program: async () => void (await program()),
          color: "never",
          policyPacks: pack === null ? [] : [pack],
          policyPackConfigs: configFile === undefined ? [] : [configFile],
          onEvent: ({ sequence, policyEvent }) => policyEvent && events.set(sequence, policyEvent),
          onOutput: (text) => (output += text),
        }),
      );
    } catch (failure) {
      error = String(failure);
    }
    const violations = [...events.values()];
    return { passed: error === undefined, violations, output, error, seconds: (performance.now() - start) / 1000 };
  }

  private writeConfig(config: object): string {
    const file = join(mkdtempSync(join(this.folder, "config-")), "policy-config.json");
    writeFileSync(file, JSON.stringify(config));
    return file;
  }

  /** Opened once, since that takes up to two commands. A folder for each config keeps it from the other runs. */
  private stack({ project = "fleet", stack: name = "dev", stackConfig = {} }: RunOptions): Promise<Stack> {
    const key = JSON.stringify([project, name, stackConfig]);
    const stack = this.stacks.get(key) ?? this.open(project, name, stackConfig);
    this.stacks.set(key, stack);
    return stack;
  }

  private async open(projectName: string, stackName: string, config: Record<string, string>): Promise<Stack> {
    const [pulumiCommand, env] = await Promise.all([(sharedCommand ??= commandWithFlags(this.pulumi)), standIns()]);
    const stack = await LocalWorkspace.createOrSelectStack(
      { projectName, stackName, program: () => Promise.resolve() },
      {
        workDir: mkdtempSync(join(this.folder, "stack-")),
        envVars: { ...env, ...this.env },
        pulumiCommand,
      },
    );
    for (const [key, value] of Object.entries(config)) await stack.setConfig(key, { value }, key.includes("."));
    return stack;
  }
}
