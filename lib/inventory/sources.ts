import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { Declaration } from "../changes/identity";
import { collectionOf } from "../inputs/api/listing";
import { isFile, isFolder } from "../io/files";
import { repositoryAt } from "../io/repository";
import { stackOf } from "../model/resource";
import { getOrCreate } from "../util/objects";
import type { StoredEntry } from "./format";

// An entry's group names its source, as `KIND:WHICH`. Where a source has several inputs, ` #N` follows.

const KINDS = ["name", "stack", "list", "repo", "path", "input", "kubectl"] as const;

/** Gives undefined for the groups of earlier releases, which only tell the inputs of one file apart. */
export function kindOfSource(group = ""): (typeof KINDS)[number] | undefined {
  return KINDS.find((kind) => group.startsWith(`${kind}:`));
}

export function sourceOf({ id, group = "" }: StoredEntry): string {
  return group.replace(/ #\d+$/, "") || (stackSourceOf(id) ?? "");
}

function stackSourceOf(id: string): string | undefined {
  const [stack, project] =
    stackOf(id)
      ?.replace(/^urn:\w+:/, "")
      .split("::") ?? [];
  return stack && `stack:${project}/${stack}`;
}

/** Names the sources of one run in a way that does not depend on the current folder. */
export class Sources {
  private readonly groups = new Map<string, string>();
  private readonly folders = new Map<string, string>();

  constructor(
    private readonly cwd: string,
    private readonly name?: string,
  ) {}

  groupOf({ model: { resource, dialect }, identity, origin }: Declaration): string {
    const { id, file = "", pathInFolder, part, isState, declaredAs } = resource;
    if (this.name !== undefined)
      return getOrCreate(this.groups, origin, () => `name:${this.name} #${this.groups.size + 1}`);
    const isClusterFile = dialect.isOwnFormat && declaredAs === undefined;
    // A tool's output may be saved under one name for any number of workspaces, so its path says nothing.
    if (pathInFolder !== undefined || (isClusterFile && !isState && isFile(resolve(this.cwd, file))))
      return `${this.ofPath(file)}${part === undefined ? "" : ` #${part}`}`;
    if (dialect.isListed && !isClusterFile) return `list:${collectionOf(id)}`;
    return (
      stackSourceOf(id) ??
      getOrCreate(this.groups, origin, () => {
        const first = [identity.projectId ?? identity.projectNumber, identity.cluster, identity.name ?? id];
        const group = `${isClusterFile && isState ? "kubectl" : "input"}:${first.filter(Boolean).join("/")}`;
        return unlike(group, new Set(this.groups.values()));
      })
    );
  }

  /** Names a file or folder by its place in its repository, so that every clone agrees, or else by its absolute path. */
  ofPath(given: string): string {
    const path = resolve(this.cwd, given);
    if (!isFolder(path)) return `${this.ofPath(dirname(path)).replace(/\/$/, "")}/${basename(path)}`;
    return getOrCreate(this.folders, path, () => {
      const real = realpathSync.native(path);
      const repository = repositoryAt(real);
      const name = repository ? `repo:${repository.remote}/${relative(repository.root, real)}` : `path:${real}`;
      return name.split(sep).join("/").replace(/\/?$/, "/");
    });
  }

  /** Tells whether the source is a file that the folder once had, and has no more. */
  isGoneFrom(folder: string, source: string): boolean {
    const start = this.ofPath(folder);
    return source.startsWith(start) && !existsSync(join(resolve(this.cwd, folder), source.slice(start.length)));
  }

  /** Tells whether a user means the entry's source by this, which is its name, its stack or its group. */
  isNamed(entry: StoredEntry, name: string): boolean {
    const stack = stackSourceOf(entry.id);
    return (
      [name, `name:${name}`].includes(sourceOf(entry)) ||
      (stack !== undefined && [name, `stack:${name.split("/").slice(-2).join("/")}`].includes(stack))
    );
  }

  /** Tells whether the entry came from this file, or from a file under this folder. */
  isUnder(entry: StoredEntry, path: string): boolean {
    return `${sourceOf(entry)}/`.startsWith(this.ofPath(path).replace(/\/?$/, "/"));
  }
}

/** Gives the group, with a number after it if it is taken. */
export function unlike(group: string, taken: ReadonlySet<string | undefined>): string {
  let free = group;
  for (let number = 2; taken.has(free); number++) free = `${group} (${number})`;
  return free;
}
