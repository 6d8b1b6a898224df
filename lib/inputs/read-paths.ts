import { basename, dirname, isAbsolute, join, resolve, win32 } from "node:path";
import { isFile, readBytes } from "../io/files";
import { about, InputError } from "../io/input-error";
import { pathsInRepository } from "../io/repository";
import { getOrCreate } from "../util/objects";
import { list } from "../util/words";
import { byNamespaceOf, companionsAmong, type Companions } from "./bmctl/objects";
import { withPoolsJoined } from "./bmctl/pool-files";
import { yamlDocuments, type Surroundings } from "./cluster-files";
import { findFiles, isData, type FindOptions, type FoundFile } from "./find-files";
import { joinInputs, type Input } from "./input";
import { Patches } from "./kustomize";
import { readFound } from "./read-found";
import { readText } from "./read-input";
import { isInventory, startsAsJson } from "./signs";
import { attemptOn, type Attempt, type UnreadFile } from "./unread-files";
import { hintOn, isRendered, sourceKindOf, unreadableKindOf, type SourceKind } from "./unrendered";

export interface ReadOptions extends FindOptions {
  /** A folder may hold nothing to check. */
  readonly mayBeEmpty?: boolean;
  /** A file that cannot be read is listed under `unread`, and the others are read all the same. */
  readonly keepGoing?: boolean;
  /** An inventory file counts as a folder's content. */
  readonly takesInventories?: boolean;
}

export interface Inputs extends Pick<
  Input,
  "resources" | "notes" | "stacks" | "collections" | "isPartial" | "failure"
> {
  /** The resources came from these files, IP block files included. */
  readonly files: readonly string[];
  readonly unread: readonly UnreadFile[];
  /** These files may stand for more resources than could be read from them, and the notes say which. */
  readonly partial: readonly string[];
  /** These files of a folder, and these cluster files, hold no more resources than were read, which may be none. */
  readonly whole: readonly string[];
  /** These inventory files were found in folders. */
  readonly inventories: readonly string[];
}

/** This is a file with what it declares. */
export interface ReadFile {
  readonly found: FoundFile;
  readonly input: Input;
  readonly blockFiles: readonly string[];
}

const COMPANION = /kind["']?\s*:\s*["']?(?:ClusterCIDRConfig|FlatIPMode|NetworkGatewayGroup|BGPPeer|BGPLoadBalancer)\b/;
const CLUSTER = /kind["']?\s*:\s*["']?Cluster\b/;

/** Reads files and folders as one fleet. */
export function readPaths(paths: readonly string[], options: ReadOptions = {}): Inputs {
  const { cwd = ".", keepGoing, mayBeEmpty } = options;
  const unread: UnreadFile[] = [];
  const attempt: Attempt = (file, step) => attemptOn(file, step, keepGoing ? unread : undefined);
  const { files, folders } = findFiles(paths, options, attempt);
  const { read, other, blank, sources } = readEach(files, cwd, attempt);

  const declared = read.flatMap(({ found, input }) => (isData(found) ? input.resources : []));
  const rendered = read.filter(({ found, input }) => !isData(found) && isRendered(input.resources, declared));
  const checked = read.filter((one) => !rendered.includes(one));
  const input = joinInputs(placed(checked, files, cwd));
  for (const { found, input } of checked) {
    const cause = input.unread?.join(", and ");
    if (cause) attempt(found.file, () => raise(cause));
  }

  const unrendered = [...sources].flatMap(([kind, some]) => {
    const left = some.filter((file) => !input.resources.some((resource) => kind.yields(resource, file)));
    return left.length > 0 ? { files: left, hint: hintOn(kind, left) } : [];
  });
  const hints = [
    ...unrendered.map(({ hint }) => hint),
    ...(blank.length > 0
      ? [`${list(blank, 10)} ${blank.length > 1 ? "are" : "is"} empty or not valid, as a failed export would be.`]
      : []),
  ];
  const inventories = other.filter((one) => isData(one) && isInventory(one.text));
  const withResources = checked.filter(
    ({ found, input }) => found.pathInFolder === undefined || input.resources.length > 0,
  );
  const content = [
    ...read.filter(({ input }) => input.resources.length > 0).map(({ found }) => found),
    ...(options.takesInventories ? inventories : []),
  ];
  const empty = folders.find((folder) => !content.some((one) => one.folders.includes(folder)));
  if (empty !== undefined && !mayBeEmpty && unread.length === 0) {
    const reason = `${empty}: is a folder with nothing to check in its YAML and JSON files`;
    throw new InputError([input.failure ?? reason, ...hints].join(". ").replaceAll(".. ", ". "));
  }
  const copies = rendered.map(({ found }) => found.file);
  const partial = checked.filter(({ input }) => input.isPartial).map(({ found }) => found.file);
  const whole = checked.filter(
    ({ found, input }) =>
      !input.isPartial &&
      (found.pathInFolder !== undefined || input.resources.some(({ type, isState }) => isOwnType(type) && !isState)),
  );
  return {
    ...input,
    notes: [
      ...input.notes,
      ...hints.map((hint) => `Not checked: ${hint}`),
      ...(copies.length > 0 ? [`Passed over ${list(copies)}, whose clusters another file declares.`] : []),
    ],
    files: [...new Set(withResources.flatMap(({ found, blockFiles }) => [...blockFiles, found.file]))],
    isPartial: partial.length + blank.length > 0,
    partial: [...partial, ...unrendered.flatMap(({ files }) => files), ...blank],
    whole: [...whole.map(({ found }) => found.file), ...copies, ...other.map(({ file }) => file)],
    unread: [...new Map(unread.map((one) => [one.file, one])).values()],
    inventories: inventories.map(({ file }) => file),
  };
}

function isOwnType(type: string): boolean {
  return /^(?:bmctl|gkectl):/.test(type);
}

function raise(cause: string): never {
  throw new InputError(cause);
}

interface SortedFiles {
  readonly read: ReadFile[];
  readonly other: FoundFile[];
  readonly blank: string[];
  readonly sources: Map<SourceKind, string[]>;
}

function readEach(files: readonly FoundFile[], cwd: string, attempt: Attempt): SortedFiles {
  const sorted: SortedFiles = { read: [], other: [], blank: [], sources: new Map() };
  const strays = companionsApart(files.filter(isData), attempt);
  for (const found of files) {
    const { file, text, pathInFolder } = found;
    const blockFiles: string[] = [];
    const open: Surroundings["open"] = (path) => {
      const blockFile = blockFileOf(file, path, cwd);
      if (blockFile) blockFiles.push(blockFile.file);
      return blockFile;
    };
    const read = (): Input => readText(text, { file, strays, open });
    const isNamed = pathInFolder === undefined;
    const source = isNamed ? undefined : sourceKindOf(file, text);
    const [input] = source ? [] : attempt(file, () => (isNamed ? read() : readFound(found, read)));
    const kind = source ?? (input === "blank" && !isData(found) ? unreadableKindOf(file) : undefined);
    if (kind) getOrCreate(sorted.sources, kind, () => []).push(file);
    else if (input === "blank") sorted.blank.push(...(isData(found) ? [file] : []));
    else if (input === "other" || (input && !isNamed && !tellsAnything(input, found))) sorted.other.push(found);
    else if (input) sorted.read.push({ found, input, blockFiles });
  }
  return sorted;
}

function tellsAnything({ resources, failure, isPartial }: Input, found: FoundFile): boolean {
  return resources.length > 0 || (isData(found) && (failure !== undefined || isPartial === true));
}

/** Gives the objects that configure a bmctl cluster from files that hold none. */
function companionsApart(files: readonly FoundFile[], attempt: Attempt): Companions {
  return byNamespaceOf(
    files
      .filter(
        ({ text }) => !startsAsJson(text) && COMPANION.test(text) && !CLUSTER.test(text) && /\.gke\.io\//.test(text),
      )
      .flatMap(({ file, text }) => attempt(file, () => companionsAmong(yamlDocuments(text, file))).flat()),
  );
}

/** Gives each resource, note and failure its file. */
function placed(read: readonly ReadFile[], files: readonly FoundFile[], cwd: string): Input[] {
  const patches = new Patches(files.map(({ file }) => resolve(cwd, file)));
  const inRepository = pathsInRepository(cwd);
  const isPatch = ({ found, input }: ReadFile): boolean =>
    input.resources.some(({ type }) => isOwnType(type)) && patches.has(resolve(cwd, found.file));
  const joined = withPoolsJoined(read.flatMap((one) => (isPatch(one) ? [] : one.input)));
  return read.map((one) => {
    const [{ file, pathInFolder }, { resources, notes, failure }] = [one.found, one.input];
    const asPatch = isPatch(one) && {
      props: {},
      unread: "a kustomization lists its file as a patch; check what `kustomize build` prints",
    };
    return {
      ...one.input,
      resources: resources.flatMap(joined).map((resource) => ({
        ...resource,
        file,
        pathInFolder,
        ...(resource.id === "AdminCluster" && isFile(resolve(cwd, file)) && { knownByPath: inRepository(file) }),
        ...asPatch,
      })),
      notes: notes.map((note) => `${file} ${note}.`),
      failure: failure && `${file}: ${failure}`,
    };
  });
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
