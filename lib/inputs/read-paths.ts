import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, win32 } from "node:path";
import { decodeText, isFile, isFolder, pathsInRepository, readBytes } from "../io/files";
import { about, InputError } from "../io/input-error";
import { byNamespaceOf, companionsAmong } from "./bmctl/objects";
import { yamlDocuments, type Surroundings } from "./cluster-files";
import { joinInputs, type Input } from "./input";
import { Patches } from "./kustomize";
import { isInventory, mayBeAnInput, OtherFile, readText, startsAsJson } from "./read-input";
import { searchFolder, type SearchOptions } from "./search";
import { attemptOn, sentencesOn, type UnreadFile } from "./unread-files";
import { unrenderedIn } from "./unrendered";

export interface ReadOptions extends SearchOptions {
  /** These paths have been read already, as standard input must be. */
  readonly given?: ReadonlyMap<string, { readonly name: string; readonly bytes: Buffer }>;
  /** A folder may hold nothing to check. */
  readonly mayBeEmpty?: boolean;
  /** A file that cannot be read is listed under `unread`, and the others are read all the same. */
  readonly keepGoing?: boolean;
  /** An inventory file counts as a folder's content. */
  readonly takesInventories?: boolean;
  /** It is told the size of what was found in folders, before any of that is parsed. */
  readonly onFound?: (bytes: number) => void;
}

export interface Inputs extends Omit<Input, "unread" | "isPartial"> {
  /** The resources came from these files, IP block files included. */
  readonly files: readonly string[];
  readonly unread: readonly UnreadFile[];
  /** These files stand for more resources than could be read from them, and the notes say which. */
  readonly partial: readonly string[];
  /** These inventory files were found in folders. */
  readonly inventories: readonly string[];
}

interface Found {
  readonly file: string;
  readonly bytes: Buffer;
  /** A search of this folder found the file at this path. */
  readonly within?: { readonly folder: string; readonly path: string };
}

const COMPANION = /kind["']?\s*:\s*["']?(?:ClusterCIDRConfig|FlatIPMode|NetworkGatewayGroup|BGPPeer|BGPLoadBalancer)\b/;
const CLUSTER = /kind["']?\s*:\s*["']?Cluster\b/;

/** Reads files and folders as one fleet. */
export function readPaths(paths: readonly string[], options: ReadOptions = {}): Inputs {
  const { cwd = ".", given, keepGoing, mayBeEmpty } = options;
  const unread: UnreadFile[] = [];
  const attempt = <T>(file: string, step: () => T): T[] => attemptOn(file, step, keepGoing ? unread : undefined);

  const folders = new Set(paths.filter((path) => !given?.has(path) && isFolder(resolve(cwd, path))));
  const found = paths.flatMap((path): Found[] => {
    const { name: file = path, bytes } = given?.get(path) ?? {};
    if (!folders.has(path)) return attempt(file, () => ({ file, bytes: bytes ?? readBytes(resolve(cwd, file)) }));
    return searchFolder(path, options).flatMap((inner) => {
      const file = join(path, inner);
      return attempt(file, () => ({
        file,
        bytes: readBytes(resolve(cwd, file)),
        within: { folder: path, path: inner },
      }));
    });
  });
  options.onFound?.(found.reduce((sum, { bytes, within }) => sum + (within ? bytes.length : 0), 0));
  // A file that is reached twice counts once, where it comes last.
  const kept = new Set(new Map(found.map((one) => [realPathOf(resolve(cwd, one.file)), one])).values());
  const all = found.filter((one) => kept.has(one)).map(({ bytes, ...one }) => ({ ...one, text: decodeText(bytes) }));
  const texts = all.filter(({ file, within }) => !within || /\.(?:ya?ml|jsonl?)$/i.test(file));
  const patches = new Patches(texts.map(({ file }) => resolve(cwd, file)));
  const inRepository = pathsInRepository(cwd);

  const strays = byNamespaceOf(
    texts
      .filter(
        ({ text }) => !startsAsJson(text) && COMPANION.test(text) && !CLUSTER.test(text) && /\.gke\.io\//.test(text),
      )
      .flatMap(({ file, text }) => attempt(file, () => companionsAmong(yamlDocuments(text, file))).flat()),
  );
  const inventories = texts.filter(({ text, within }) => within && isInventory(text));
  const withContent = new Set(
    [...found.filter((one) => !kept.has(one)), ...(options.takesInventories ? inventories : [])].map(
      ({ within }) => within?.folder,
    ),
  );
  const [used, partial] = [new Set<string>(), new Set<string>()];
  const inputs = texts.flatMap(({ file, text, within }) =>
    attempt(file, (): Input => {
      const open: Surroundings["open"] = (path) => {
        const blockFile = blockFileOf(file, path, cwd);
        if (blockFile) used.add(blockFile.file);
        return blockFile;
      };
      const read = (): Input => readText(text, { file, strays, open });
      const content = within ? readIfRelated(text, read) : read();
      const { resources, notes, stacks, failure, unread: causes } = content;
      if (content.isPartial) partial.add(file);
      const cause = causes?.join(", and ");
      if (cause && keepGoing) unread.push({ file, cause });
      const fault = failure ?? (keepGoing ? undefined : cause);
      const isPatch = resources.some(({ type }) => /^(?:bmctl|gkectl):/.test(type)) && patches.has(resolve(cwd, file));
      if (!within || resources.length > 0) used.add(file);
      if (resources.length > 0) withContent.add(within?.folder);
      return {
        resources: resources.map((resource) => ({
          ...resource,
          file,
          pathInFolder: within?.path,
          ...(resource.id === "AdminCluster" && isFile(resolve(cwd, file)) && { knownByPath: inRepository(file) }),
          ...(isPatch && {
            props: {},
            unread: "a kustomization lists its file as a patch; check what `kustomize build` prints",
          }),
        })),
        notes: notes.map((note) => `${file} ${note}.`),
        stacks,
        failure: fault && `${file}: ${fault}`,
      };
    }),
  );
  const input = joinInputs(inputs);
  const unrendered = all.flatMap(({ file, text, within }) => {
    const source = within && unrenderedIn(file, text);
    return source && !input.resources.some(source.yields) ? { file, cause: source.cause, folder: within.folder } : [];
  });
  const empty = [...folders].find((folder) => !withContent.has(folder));
  if (empty !== undefined && !mayBeEmpty && unread.length === 0) {
    const hints = sentencesOn(unrendered.filter(({ folder }) => folder === empty));
    throw new InputError(
      [
        `${empty}: is a folder with nothing to check in its YAML and JSON files${hints.length > 0 ? "." : ""}`,
        ...hints,
      ].join(" "),
    );
  }
  return {
    ...input,
    notes: [...input.notes, ...sentencesOn(unrendered).map((hint) => `Not checked: ${hint}`)],
    files: [...used],
    partial: [...partial, ...unrendered.map(({ file }) => file)],
    unread: [...new Map(unread.map((one) => [one.file, one])).values()],
    inventories: inventories.map(({ file }) => file),
  };
}

function readIfRelated(text: string, read: () => Input): Input {
  try {
    const input = mayBeAnInput(text) && !isInventory(text) ? read() : undefined;
    return input?.resources.length || input?.failure ? input : { resources: [], notes: [] };
  } catch (error) {
    if (!(error instanceof OtherFile) || error.holdsClusters) throw error;
    return { resources: [], notes: [] };
  }
}

/**
 * Gives the path as written, from the cluster file's folder; or else its base name there, since many keep a
 * workstation's path.
 */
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
