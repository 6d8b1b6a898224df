import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { decodeText, isFile, isFolder, readBytes, textOrNothing } from "../io/files";
import { searchFolder, type SearchOptions } from "./search";
import { mayBeAnInput } from "./signs";
import type { Attempt } from "./unread-files";
import { sourceKindOf } from "./unrendered";

export interface FindOptions extends SearchOptions {
  /** These paths have been read already, as standard input must be. */
  readonly given?: ReadonlyMap<string, { readonly name: string; readonly bytes: Buffer }>;
  /** It is told the size of what was found in folders, before any of that is parsed. */
  readonly onFound?: (bytes: number) => void;
}

export interface FoundFile {
  readonly file: string;
  readonly text: string;
  /** A search found the file at this path in its folder. It is undefined for a file that was named. */
  readonly pathInFolder?: string;
  /** Holds each of the given folders from which the file is reached. */
  readonly folders: readonly string[];
}

const MOST_BYTES_OF_A_TEMPLATE = 1024 * 1024;
const PROSE = /\.(?:md|markdown|rst|adoc|html?|ipynb)$/i;

/** Tells whether the file was named, or has an ending that promises YAML or JSON. */
export function isData({ file, pathInFolder }: Omit<FoundFile, "text" | "folders">): boolean {
  return pathInFolder === undefined || /\.(?:ya?ml|jsonl?)$/i.test(file);
}

/** Gives the named files, a folder's YAML and JSON, and those of its other files that show a cluster. */
export function findFiles(
  paths: readonly string[],
  options: FindOptions,
  attempt: Attempt,
): { files: FoundFile[]; folders: string[] } {
  const { cwd = ".", given } = options;
  const folders = new Set(paths.filter((path) => !given?.has(path) && isFolder(resolve(cwd, path))));
  const textOf = (file: string, bytes = readBytes(resolve(cwd, file))): string => decodeText(bytes);
  const inFolder = (folder: string, pathInFolder: string): FoundFile[] => {
    const found = { file: join(folder, pathInFolder), pathInFolder, folders: [folder] };
    if (isData(found)) return attempt(found.file, () => ({ ...found, text: textOf(found.file) }));
    const text = PROSE.test(found.file) ? "" : textOrNothing(resolve(cwd, found.file), MOST_BYTES_OF_A_TEMPLATE);
    return mayBeAnInput(text) || sourceKindOf(found.file, text) ? [{ ...found, text }] : [];
  };
  const all = paths.flatMap((path): FoundFile[] => {
    if (folders.has(path)) return searchFolder(path, options).flatMap((inner) => inFolder(path, inner));
    const { name: file = path, bytes } = given?.get(path) ?? {};
    return attempt(file, () => ({ file, text: textOf(file, bytes), folders: [] }));
  });
  options.onFound?.(all.reduce((sum, { text, folders }) => sum + (folders.length > 0 ? text.length : 0), 0));

  // A file that is reached twice counts once, where it comes last. A link with another ending does not hide it.
  const byRealPath = new Map<string, FoundFile>();
  for (const one of all) {
    const path = resolve(cwd, one.file);
    const real = isFile(path) ? realpathSync.native(path) : path;
    const earlier = byRealPath.get(real);
    const kept = earlier && isData(earlier) && !isData(one) ? earlier : one;
    byRealPath.delete(real);
    byRealPath.set(real, { ...kept, folders: [...(earlier?.folders ?? []), ...one.folders] });
  }
  return { files: [...byRealPath.values()], folders: [...folders] };
}
