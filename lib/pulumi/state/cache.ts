import envPaths from "env-paths";
import { randomUUID } from "node:crypto";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { version } from "../../api/version";
import type { InventoryFile } from "../../inventory/format";
import { parseInventory } from "../../inventory/read";
import { sha256 } from "../../util/hash";
import { listAt, objectAt } from "../../util/objects";
import type { Backend } from "./backend";

/** This is all that the pack needs of another stack. It holds no secret. */
export interface StackSummary {
  readonly inventory: InventoryFile;
  readonly references: readonly string[];
}

/** Keeps other stacks between runs. Whatever goes wrong with it only means that they are read again. */
export class StackCache {
  private readonly folder: string;

  constructor({ key }: Backend, root = envPaths("gkeonprem-policy", { suffix: "" }).cache) {
    // A backend's URL may hold a password, which must enter no name of a file.
    this.folder = join(
      root,
      sha256(key.replace(/\/\/[^/]*@|(?<=[?&])[^&=]*(?:pass|secret|token|key|sig)[^&]*/gi, "//")),
    );
  }

  async get(stack: string, stamp: string): Promise<StackSummary | undefined> {
    try {
      const { seal, ...summary } = objectAt(JSON.parse(await readFile(this.fileOf(stack), "utf8")));
      if (seal !== sealOf(stamp, summary)) return undefined;
      return { inventory: parseInventory(summary.inventory), references: listAt(summary.references).map(String) };
    } catch {
      return undefined;
    }
  }

  /** Without a stamp, this only drops what was kept. */
  async set(stack: string, stamp: string | undefined, summary: StackSummary): Promise<void> {
    const file = this.fileOf(stack);
    // Another preview may be reading the file.
    const draft = `${file}.${randomUUID()}`;
    try {
      if (stamp === undefined) return await rm(file, { force: true });
      await mkdir(dirname(file), { recursive: true, mode: 0o700 });
      await writeFile(draft, JSON.stringify({ seal: sealOf(stamp, summary), ...summary }), { mode: 0o600 });
      await rename(draft, file);
    } catch {
      await rm(draft, { force: true }).catch(() => undefined);
    }
  }

  private fileOf(stack: string): string {
    return join(this.folder, `${sha256(stack)}.json`);
  }
}

/** This no longer matches once the stack has changed, the pack has been updated, or the file is damaged. */
function sealOf(stamp: string, summary: object): string {
  return sha256(JSON.stringify([version, stamp, summary]));
}
