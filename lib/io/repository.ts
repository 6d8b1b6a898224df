import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { once } from "../util/objects";
import { textOrNothing } from "./files";

/** Gives a file's path from the root of its repository, or else from the current folder, with forward slashes. */
export function pathsInRepository(cwd: string): (file: string) => string {
  const root = once(() => rootOf(resolve(cwd)) ?? cwd);
  return (file) => relative(root(), resolve(cwd, file)).split(sep).join("/");
}

/** Finds the repository around a folder, if that has the remote `origin`. It is named without a scheme or credentials. */
export function repositoryAt(folder: string): { root: string; remote: string } | undefined {
  const root = rootOf(folder);
  if (root === undefined) return undefined;
  // In a worktree or a submodule, `.git` is a file that points to the real folder.
  const own = resolve(root, /^gitdir: (.*)/.exec(textOrNothing(join(root, ".git")))?.[1] ?? ".git");
  const config = textOrNothing(resolve(own, textOrNothing(join(own, "commondir")).trim(), "config"));
  const url = /^\[remote "origin"\][^[]*?^\s*url\s*=\s*(\S+)/m.exec(config)?.[1];
  const remote = url?.replace(/^(?:[\w+]+:\/\/)?(?:.*@)?|(?:\.git)?\/?(?:\?.*)?$/g, "").replace(/:(?:\d+\/)?/, "/");
  return remote ? { root, remote } : undefined;
}

function rootOf(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : rootOf(dirname(folder));
}
