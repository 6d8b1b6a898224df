import { readdirSync, type Dirent } from "node:fs";
import { join, relative, resolve } from "node:path";
import { isDanglingLink } from "../io/files";
import { compareText } from "../util/words";

const PASSED_OVER = ["**/.git/**", "**/.terraform/**", "**/node_modules/**", "**/site-packages/**"];

export interface SearchOptions {
  /** Relative paths start here. The default is the current folder. */
  readonly cwd?: string;
  /** These globs are passed over in folders. */
  readonly exclude?: readonly string[];
  /** This is the earlier state of these folders, so a glob that leads into one of them leaves out the same files here. */
  readonly earlierStateOf?: readonly string[];
  /** These paths, such as the earlier state, are no part of a folder that they lie in. */
  readonly earlierState?: string | readonly string[];
}

/** Lists the files under a folder, by their paths within it. */
export function searchFolder(folder: string, options: SearchOptions): string[] {
  const { cwd = ".", exclude = [], earlierStateOf = [], earlierState = [] } = options;
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most runs search no folder
  const { globSync, escapePath } = require("tinyglobby") as typeof import("tinyglobby");
  const root = resolve(cwd, folder);
  const inside = (parent: string, path: string): string[] => {
    const rest = relative(resolve(cwd, parent), resolve(cwd, path)).replaceAll("\\", "/");
    return rest && !rest.startsWith("..") ? [rest] : [];
  };
  // A glob may start at the current folder or at the searched one, and one without a slash anywhere.
  const ignore = exclude.flatMap((glob) => {
    const fromRoot = [folder, ...earlierStateOf].flatMap((parent) => inside(parent, glob));
    const bare = glob.replace(/\/$/, "");
    return [bare.includes("/") ? bare : `**/${bare}`, ...fromRoot];
  });
  ignore.push(...[earlierState].flat().flatMap((path) => inside(folder, path).map((rest) => escapePath(rest))));
  const paths = globSync("**/*", {
    // The library drops a link that leads nowhere, so it is shown one as a plain file.
    fs: { readdirSync: withDanglingLinks as unknown as typeof readdirSync },
    cwd: root,
    dot: true,
    caseSensitiveMatch: false,
    ignore: [...PASSED_OVER, ...ignore],
  });
  return paths.sort(compareText);
}

function withDanglingLinks(folder: string): Dirent[] {
  return readdirSync(folder, { withFileTypes: true }).map((entry) =>
    entry.isSymbolicLink() && isDanglingLink(join(folder, entry.name))
      ? Object.assign(entry, { isFile: () => true, isSymbolicLink: () => false })
      : entry,
  );
}
