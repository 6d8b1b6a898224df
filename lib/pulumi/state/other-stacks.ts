import { isDeepStrictEqual } from "node:util";
import pLimit from "p-limit";
import { readStackExport, readStackReferences } from "../../inputs/pulumi/files";
import type { InventoryFile } from "../../inventory/format";
import { entriesOf, resourceOf } from "../../inventory/read";
import { inventoryOf } from "../../inventory/write";
import type { Resource } from "../../model/resource";
import { hasWildcard, matchesGlob } from "../../util/glob";
import { getOrCreate, listAt, objectAt } from "../../util/objects";
import { quote } from "../../util/printable";
import { compareText } from "../../util/words";
import type { StackCache, StackSummary } from "./cache";
import { TimeoutError, type Cli, type Listed } from "./cli";
import { asReadError, ReadError, type Unread } from "./read-error";
import { fullName, parseStackName, startOfUrns, type StackName } from "./stack-name";

export const MOST_STACKS = 500;
const AT_ONCE = 8;

interface OtherStack extends StackSummary {
  readonly listed: Listed;
  /** It came from the cache, and was not read in this run. */
  readonly isKept: boolean;
}

/** Chooses and reads the stacks that the running one is set against. It never decrypts one. */
export class OtherStacks {
  private readonly stacks = new Map<string, OtherStack>();
  private readonly listings = new Map<string | undefined, Promise<Listed[]>>();
  private readonly limit = pLimit(AT_ONCE);
  private readonly chosen = new Set<string>();
  /** Once the backend has stopped answering, each further stack would only add to the wait. */
  private timeout: TimeoutError | undefined;

  constructor(
    private readonly own: StackName,
    private readonly globs: readonly string[] | undefined,
    private readonly tools: { readonly cli: Cli; readonly cache: StackCache; readonly now: Date },
    private readonly onUnread: (unread: Unread) => void,
  ) {}

  /** Gives the clusters and pools of all that was read. */
  entries(): Resource[] {
    const { now } = this.tools;
    return [...this.stacks]
      .sort(([a], [b]) => compareText(a, b))
      .flatMap(([stack, { inventory }]) =>
        entriesOf(inventory).map((stored): Resource => {
          const { entry, ...resource } = resourceOf({ ...stored, group: `stack:${stack}` });
          return {
            ...resource,
            entry: entry && { ...entry, asOf: now, stack, isCurrent: true, isByDefault: !this.globs },
          };
        }),
      );
  }

  /** Gives the stacks that were read, each as the start of its URNs. */
  covered(): string[] {
    return [...this.stacks.keys()].map((name) => startOfUrns(parseStackName(name, this.own)));
  }

  async read(ownReferences: Promise<readonly string[]>): Promise<void> {
    if (this.globs) return this.readAll((await Promise.all(this.globs.map((glob) => this.matching(glob)))).flat());
    await this.readAll(await this.matching(fullName({ ...this.own, stack: "*" })));
    const written = [...(await ownReferences), ...[...this.stacks.values()].flatMap(({ references }) => references)];
    const names = new Set(written.map((name) => fullName(parseStackName(name, this.own))));
    await this.readAll(await Promise.all([...names].map((name) => this.listedAs(name))));
  }

  /** Reads those of the stacks again that came from the cache, and tells whether any was not as it had been kept. */
  async confirm(names: readonly string[]): Promise<boolean> {
    const kept = [...new Set(names)].flatMap((name) => this.stacks.get(name) ?? []).filter(({ isKept }) => isKept);
    await Promise.all(kept.map(({ listed }) => this.readOne(listed, false)));
    const contentOf = (stack: OtherStack | undefined): unknown => stack?.inventory.resources;
    return kept.some((old) => !isDeepStrictEqual(contentOf(old), contentOf(this.stacks.get(old.listed.name))));
  }

  private async matching(glob: string): Promise<Listed[]> {
    const [organization = "", project = "*", stack] = glob.split("/");
    const isOneProject = stack !== undefined && !hasWildcard(organization + project);
    try {
      const found = (await this.listing(isOneProject ? project : undefined)).filter(({ name }) =>
        matchesGlob(glob, name),
      );
      if (found.length > 0 || matchesGlob(glob, fullName(this.own))) return found;
      const fix = "Whoever runs this pack can correct the fleet option stacks, whose globs are over ORG/PROJECT/STACK.";
      throw new ReadError("no stack that you may list matches", fix);
    } catch (error) {
      this.noteUnread(`the stacks ${quote(glob)}`, error);
      return [];
    }
  }

  /** A stack that cannot be listed may still be read, though not kept. */
  private async listedAs(name: string): Promise<Listed> {
    const rows = await this.listing(parseStackName(name, this.own).project).catch(() => []);
    return rows.find((row) => row.name === name) ?? { name, stamp: undefined, isEmpty: false };
  }

  private listing(project: string | undefined): Promise<Listed[]> {
    return getOrCreate(this.listings, project, () => this.inTurn(() => this.tools.cli.list(project)));
  }

  private async readAll(rows: readonly Listed[]): Promise<void> {
    const { chosen } = this;
    const fresh = rows.filter(({ name }) => name !== fullName(this.own) && chosen.size < chosen.add(name).size);
    if (chosen.size <= MOST_STACKS) return void (await Promise.all(fresh.map((row) => this.readOne(row, true))));
    const error = new ReadError(
      `the limit is ${MOST_STACKS}`,
      "Whoever runs this pack can name those that matter in the fleet option stacks.",
    );
    if (fresh.length > 0) this.noteUnread(`${fresh.length} other stacks`, error);
  }

  private async readOne(listed: Listed, mayBeKept: boolean): Promise<void> {
    const { cli, cache, now } = this.tools;
    const { name, stamp, isEmpty } = listed;
    const kept = mayBeKept && stamp !== undefined ? await cache.get(name, stamp) : undefined;
    if (kept) return void this.stacks.set(name, { ...kept, listed, isKept: true });
    try {
      const file = isEmpty ? {} : await this.inTurn(() => cli.export(parseStackName(name, this.own)));
      // The round trip makes it equal to what the cache will give back.
      const inventory = JSON.parse(JSON.stringify(inventoryOf(readStackExport(file).resources, now))) as InventoryFile;
      const summary = { inventory, references: readStackReferences(file) };
      this.stacks.set(name, { ...summary, listed, isKept: false });
      // Only Pulumi Cloud's listing says that an update is running.
      const isBeingUpdated = listAt(objectAt(file.deployment).pending_operations).length > 0;
      await cache.set(name, isBeingUpdated || isEmpty ? undefined : stamp, summary);
    } catch (error) {
      this.stacks.delete(name);
      this.noteUnread(`the stack ${name}`, error);
    }
  }

  private inTurn<T>(command: () => Promise<T>): Promise<T> {
    return this.limit(async () => {
      if (this.timeout) throw this.timeout;
      return command().catch((error: unknown) => {
        if (error instanceof TimeoutError) this.timeout = error;
        throw error;
      });
    });
  }

  private noteUnread(what: string, error: unknown): void {
    this.onUnread({ what, error: asReadError(error), mayBlock: this.globs !== undefined });
  }
}
