import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import { readPaths, type Inputs, type ReadOptions } from "../inputs/read-paths";
import { isDanglingLink, isFile, isFolder, readBytes } from "../io/files";
import { about, InputError } from "../io/input-error";

/** The command takes this in place of a path for standard input or standard output. */
export const STDIO = "-";

export function displayName(path: string): string {
  return path === STDIO ? "stdin" : path;
}

/** Reads the files of one run. */
export class InputFiles {
  private hasReadStdin = false;
  private size = 0;

  /**
   * `streams` holds what can be read only once, by its path. `onSize` is told how many bytes the run has read, before
   * they are parsed.
   */
  constructor(
    readonly cwd: string,
    readonly streams = new Map<string, Buffer>(),
    private readonly onSize?: (bytes: number) => void,
  ) {}

  resolve(path: string): string {
    return resolve(this.cwd, path);
  }

  isFolder(path: string): boolean {
    return path !== STDIO && isFolder(this.resolve(path));
  }

  /** Gives the real path of a regular file, and undefined for anything else. */
  identity(path: string | undefined): string | undefined {
    return path !== undefined && isFile(this.resolve(path)) ? realpathSync(this.resolve(path)) : undefined;
  }

  read(path: string): Buffer {
    if (path === STDIO && this.hasReadStdin)
      throw new InputError("stdin: can be read only once; give a file for the other -");
    this.hasReadStdin ||= path === STDIO;
    const bytes = this.streams.get(path) ?? about(path, () => readBytes(this.resolve(path)));
    if (!isFile(this.resolve(path))) this.streams.set(path, bytes);
    this.count(bytes.length);
    return bytes;
  }

  /** Reads the named files among the paths, and leaves the folders. */
  readNamed(paths: readonly string[]): NonNullable<ReadOptions["given"]> {
    const named = [...new Set(paths)].filter((path) => !this.isFolder(path) && !isDanglingLink(this.resolve(path)));
    return new Map(named.map((path) => [path, { name: displayName(path), bytes: this.read(path) }]));
  }

  readFleet(paths: readonly string[], { given, ...options }: ReadOptions): Inputs {
    return readPaths(paths, {
      ...options,
      cwd: this.cwd,
      given: given ?? this.readNamed(paths),
      onFound: (bytes) => this.count(bytes),
    });
  }

  private count(bytes: number): void {
    this.size += bytes;
    this.onSize?.(this.size);
  }
}
