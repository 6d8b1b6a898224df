import { Past } from "../../changes/past";
import { readRecords, readStackReferences } from "../../inputs/pulumi/files";
import type { Resource } from "../../model/resource";
import { findBackend } from "./backend";
import { StackCache } from "./cache";
import { Cli } from "./cli";
import { coversWholeStack, findEngineProcess, type EngineProcess } from "./engine-process";
import { OtherStacks } from "./other-stacks";
import { asReadError, type Unread } from "./read-error";
import { startOfUrns, type Environment, type StackName } from "./stack-name";

/** Holds what has been read of the running stack and the others. */
export interface Sight {
  readonly past?: Past;
  readonly entries: readonly Resource[];
  /** Holds the stacks that were read, each as the start of its URNs. Their entries in an inventory no longer count. */
  readonly covered: ReadonlySet<string | undefined>;
}

/** From this minor of version 3, the CLI lists what an update with `--target` leaves alone. */
const LISTS_UNTARGETED_FROM = 187;

/** Reads what Pulumi does not tell a policy. It never throws: what fails is kept for one finding. */
export class StackState {
  private past: Past | undefined;
  private others: OtherStacks | undefined;
  private engine: EngineProcess | undefined;
  private cli: Cli | undefined;
  private hasAskedForSecrets = false;
  private unread: Unread[] = [];

  constructor(
    private readonly name: StackName,
    private readonly env: Environment,
    private readonly now: Date,
    private readonly isPreview: boolean,
  ) {}

  get sight(): Sight {
    const { past, others } = this;
    const covered = new Set([...(past ? [startOfUrns(this.name)] : []), ...(others?.covered() ?? [])]);
    return { past, entries: others?.entries() ?? [], covered };
  }

  /** Gives what could not be read since the last call. */
  takeUnread(): Unread[] {
    return this.unread.splice(0);
  }

  /** `globs` choose the other stacks. */
  async read(globs: readonly string[] | undefined): Promise<void> {
    try {
      this.engine = await findEngineProcess();
      const backend = findBackend(this.env, this.name, this.engine?.folder);
      const cli = (this.cli = new Cli(backend, this.env));
      const tools = { cli, cache: new StackCache(backend), now: this.now };
      this.others = new OtherStacks(this.name, globs, tools, (unread) => this.unread.push(unread));
      const references = this.readOwn(cli);
      await Promise.all([references, this.others.read(references)]);
    } catch (error) {
      this.noteUnread("the state of this stack and the others", error);
    }
  }

  /** Pulumi Cloud records each decryption, so this asks at most once. It tells whether anything was revealed. */
  async decrypt(): Promise<boolean> {
    if (this.hasAskedForSecrets || !this.cli || !this.past) return false;
    this.hasAskedForSecrets = true;
    try {
      this.past.reveal(readRecords(await this.cli.export(this.name, true)));
      return true;
    } catch (error) {
      this.noteUnread("the secrets of this stack's state", error);
      return false;
    }
  }

  /** Reads the stacks of these entries again if they came from the cache, and tells whether that changed anything. */
  async confirm(entries: readonly Resource[]): Promise<boolean> {
    return (await this.others?.confirm(entries.flatMap(({ entry }) => entry?.stack ?? []))) ?? false;
  }

  /** Says why a resource that is missing at the end of the stack may not be deleted. */
  async absenceDoubt(): Promise<string | undefined> {
    if (coversWholeStack(this.engine)) return undefined;
    const version = await this.cli?.version(this.engine?.program).catch(() => undefined);
    const [major = 0, minor = 0] = (/\d+\.\d+/.exec(version ?? "")?.[0] ?? "").split(".").map(Number);
    const listsAll = major > 3 || (major === 3 && minor >= LISTS_UNTARGETED_FROM);
    return listsAll ? undefined : "under --target, this Pulumi CLI leaves out what stays as if it were deleted";
  }

  private async readOwn(cli: Cli): Promise<string[]> {
    try {
      const file = await cli.export(this.name);
      this.past = new Past(readRecords(file), this.isPreview, !coversWholeStack(this.engine));
      return readStackReferences(file);
    } catch (error) {
      this.noteUnread("the state of this stack", error);
      return [];
    }
  }

  private noteUnread(what: string, error: unknown): void {
    this.unread.unshift({ what, error: asReadError(error), mayBlock: true });
  }
}
