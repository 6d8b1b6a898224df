import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, win32 } from "node:path";
import { decodeText, isFile, isFolder, readBytes } from "../io/files";
import { about, InputError } from "../io/input-error";
import { compareText } from "../util/words";
import { companionsAmong } from "./bmctl/objects";
import { joinInputs, type Input } from "./input";
import { yamlDocuments, type Surroundings } from "./own-formats";
import { mayBeAnInput, OtherFile, readText, startsAsJson } from "./read-input";

export interface ReadOptions {
  /** What relative paths start from. The default is the current folder. */
  readonly cwd?: string;
  /** Globs of what to pass over in folders. */
  readonly exclude?: readonly string[];
  /** The folders whose earlier state this is. A glob that leads into one of them leaves out the same files here. */
  readonly earlierStateOf?: readonly string[];
  /** The earlier state, which is no part of a folder that it lies in. */
  readonly earlierState?: string;
  /** The bytes of what is no file, such as standard input, by the path that stands for them. */
  readonly given?: ReadonlyMap<string, { readonly name: string; readonly bytes: Buffer }>;
  /** A folder may hold nothing to check. */
  readonly mayBeEmpty?: boolean;
}

export interface Inputs extends Input {
  /** The files that the resources came from, IP block files included. */
  readonly files: readonly string[];
}

interface Found {
  readonly file: string;
  readonly bytes: Buffer;
  /** The folder that was searched, and its path there. */
  readonly within?: { readonly folder: string; readonly path: string };
}

const PASSED_OVER = ["**/.git/**", "**/.terraform/**", "**/node_modules/**"];
const COMPANION = /kind["']?\s*:\s*["']?(?:ClusterCIDRConfig|FlatIPMode|NetworkGatewayGroup|BGPPeer|BGPLoadBalancer)\b/;
const CLUSTER = /kind["']?\s*:\s*["']?Cluster\b/;

/** Reads files and folders as one fleet. */
export function readPaths(paths: readonly string[], options: ReadOptions = {}): Inputs {
  const { cwd = ".", given } = options;
  const found = paths.flatMap((path): Found[] => {
    const stream = given?.get(path);
    if (stream) return [{ file: stream.name, bytes: stream.bytes }];
    return isFolder(resolve(cwd, path))
      ? search(path, options)
      : [{ file: path, bytes: about(path, () => readBytes(resolve(cwd, path))) }];
  });
  // A file that is reached twice counts once, where it comes last.
  const last = new Map(found.map((one) => [realPathOf(resolve(cwd, one.file)), one]));
  const kept = new Set(last.values());
  const texts = found.filter((one) => kept.has(one)).map(({ bytes, ...one }) => ({ ...one, text: decodeText(bytes) }));
  const strays = texts.flatMap(({ file, text }) =>
    !startsAsJson(text) && COMPANION.test(text) && !CLUSTER.test(text) && /\.gke\.io\//.test(text)
      ? companionsAmong(about(file, () => yamlDocuments(text, file)))
      : [],
  );

  const [fruitful, used] = [new Set<string>(), new Set<string>()];
  const inputs = texts.map(({ file, text, within }): Input => {
    const open: Surroundings["open"] = (path) => {
      const blockFile = blockFileOf(file, path, cwd);
      if (blockFile) used.add(blockFile.file);
      return blockFile;
    };
    const read = (): Input => readText(text, { file, strays, open });
    const { resources, notes, stacks, failure } = about(file, within ? () => readIfRelated(text, read) : read);
    if (!within || resources.length > 0) used.add(file);
    if (within && resources.length > 0) fruitful.add(within.folder);
    return {
      resources: resources.map((resource) => ({ ...resource, file, pathInFolder: within?.path })),
      notes: notes.map((note) => `${file} ${note}.`),
      stacks,
      failure: failure && `${file}: ${failure}`,
    };
  });
  const isCovered = (folder: string): boolean =>
    fruitful.has(folder) || found.some((one) => one.within?.folder === folder && !kept.has(one));
  const barren = paths.find((path) => !given?.has(path) && isFolder(resolve(cwd, path)) && !isCovered(path));
  if (barren !== undefined && !options.mayBeEmpty)
    throw new InputError(`${barren}: is a folder with nothing to check in its YAML and JSON files`);
  return { ...joinInputs(inputs), files: [...used] };
}

function readIfRelated(text: string, read: () => Input): Input {
  try {
    const input = mayBeAnInput(text) ? read() : undefined;
    return input?.resources.length || input?.failure ? input : { resources: [], notes: [] };
  } catch (error) {
    if (!(error instanceof OtherFile)) throw error;
    return { resources: [], notes: error.holdsClusters ? [error.message] : [] };
  }
}

function search(folder: string, options: ReadOptions): Found[] {
  const { cwd = ".", exclude = [], earlierStateOf = [], earlierState } = options;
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
  if (earlierState !== undefined) ignore.push(...inside(folder, earlierState).map((path) => escapePath(path)));
  const paths = globSync("**/*.{yaml,yml,json,jsonl}", {
    cwd: root,
    dot: true,
    caseSensitiveMatch: false,
    ignore: [...PASSED_OVER, ...ignore],
  });
  return paths.sort(compareText).map((path) => {
    const file = join(folder, path);
    return { file, bytes: about(file, () => readBytes(join(root, path))), within: { folder, path } };
  });
}

/** The path as written, from the cluster file's folder; or else its base name there, since many keep a workstation's path. */
function blockFileOf(owner: string, path: string, cwd: string): ReturnType<NonNullable<Surroundings["open"]>> {
  const asWritten = isAbsolute(path) ? path : join(dirname(owner), path);
  const file = [asWritten, join(dirname(owner), basename(win32.basename(path)))].find((one) =>
    isFile(resolve(cwd, one)),
  );
  return file === undefined
    ? undefined
    : { file, bytes: about(file, () => readBytes(resolve(cwd, file))), isElsewhere: file !== asWritten };
}

function realPathOf(path: string): string {
  return isFile(path) ? realpathSync.native(path) : path;
}
