import { basename, dirname, join, resolve } from "node:path";
import { textOrNothing } from "../io/files";
import { parseYaml } from "../io/yaml";
import { getOrCreate, listAt, objectAt, once, textAt } from "../util/objects";

const NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
/** A patch lies beside its kustomization, or in a folder or two below it. */
const LEVELS_UP = 2;

/** Tells which files a kustomization lists as patches. It takes absolute paths. */
export class Patches {
  private readonly byFolder = new Map<string, string[]>();

  /** `found` are the files of the run, since a kustomization among them may list a patch anywhere. */
  constructor(private readonly found: readonly string[]) {}

  has(path: string): boolean {
    let folder = path;
    for (let level = 0; level <= LEVELS_UP; level++)
      if (this.listedIn((folder = dirname(folder))).includes(path)) return true;
    return this.listedInFound().has(path);
  }

  private readonly listedInFound = once(
    () =>
      new Set(
        this.found.filter((file) => NAMES.includes(basename(file))).flatMap((file) => this.listedIn(dirname(file))),
      ),
  );

  private listedIn(folder: string): string[] {
    return getOrCreate(this.byFolder, folder, () =>
      NAMES.flatMap((name) => patchesIn(textOrNothing(join(folder, name)))).map((path) => resolve(folder, path)),
    );
  }
}

function patchesIn(text: string): string[] {
  try {
    const { patches, patchesStrategicMerge } = objectAt(text.includes("patches") && parseYaml(text)[0]);
    return [...listAt(patches), ...listAt(patchesStrategicMerge)].flatMap(
      (one) => textAt(one) ?? textAt(objectAt(one).path) ?? [],
    );
  } catch {
    // A kustomization that does not parse is kustomize's to report.
    return [];
  }
}
