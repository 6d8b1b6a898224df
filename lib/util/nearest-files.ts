import { dirname, resolve } from "node:path";
import { getOrCreate } from "./objects";

/** Finds the items whose files share the deepest folder with another file. */
export class NearestFiles<T> {
  private readonly byFolder = new Map<string, T[]>();
  /** Counts the items that have a file. */
  readonly size: number = 0;

  constructor(items: readonly T[], fileOf: (item: T) => string | undefined) {
    for (const item of items) {
      const folders = foldersAbove(fileOf(item));
      for (const folder of folders) getOrCreate(this.byFolder, folder, () => []).push(item);
      if (folders.length > 0) this.size++;
    }
  }

  nearestTo(file: string | undefined): readonly T[] {
    return (
      foldersAbove(file)
        .map((folder) => this.byFolder.get(folder))
        .find(Boolean) ?? []
    );
  }
}

function foldersAbove(file: string | undefined): string[] {
  const folders: string[] = [];
  for (let path = file && resolve(file); path && dirname(path) !== path;) folders.push((path = dirname(path)));
  return folders;
}
