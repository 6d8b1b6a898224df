import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { textOrNothing } from "../../../io/files";
import { getOrCreate } from "../../../util/objects";
import type { Block, Body, Parse } from "./syntax";

const SOURCE = /\.(?:tf|tofu)$/;
const OVERRIDE = /(?:^|_)override\.\w+$/;

/** Holds the top-level blocks of a folder, with its override files applied. All its `locals` are one block. */
export interface Module {
  readonly folder: string;
  /** They are found by type and labels, as in `module.site`. */
  readonly blocks: ReadonlyMap<string, Block>;
}

export interface VariableFiles {
  /** Holds those that every plan reads, the strongest first. */
  readonly automatic: readonly string[];
  /** Holds those that a plan may have been given with `-var-file`. */
  readonly optional: readonly string[];
}

/** Reads the text of configuration folders. What cannot be read is empty. */
export class Folders {
  private readonly listings = new Map<string, string[]>();
  private readonly texts = new Map<string, string>();

  /** Gives the files in the order in which they apply. OpenTofu reads `x.tofu` in place of `x.tf`. */
  sources(folder: string): string[] {
    const all = this.namesIn(folder).filter((name) => SOURCE.test(name));
    const names = all.filter((name) => !(name.endsWith(".tf") && all.includes(name.replace(SOURCE, ".tofu"))));
    return names.sort((a, b) => +OVERRIDE.test(a) - +OVERRIDE.test(b)).map((name) => join(folder, name));
  }

  variableFiles(folder: string): VariableFiles {
    const pathsIn = (one: string): string[] => this.namesIn(one).map((name) => join(one, name));
    const own = pathsIn(folder);
    const automatic = [
      ...own.filter((path) => path.endsWith(".auto.tfvars")).reverse(),
      ...own.filter((path) => basename(path) === "terraform.tfvars"),
    ];
    // As in `envs/prod.tfvars`. A folder with source of its own is another configuration.
    const below = own.filter((path) => this.sources(path).length === 0).flatMap(pathsIn);
    const optional = [...own, ...below].filter((path) => path.endsWith(".tfvars") && !automatic.includes(path));
    return { automatic, optional };
  }

  /** Tells whether a block seems to be there, which tells if the parser is worth loading. */
  mentions(folder: string, header: readonly string[]): boolean {
    const pattern = new RegExp(`${header.join('[\\s"]+')}[\\s"]*\\{`);
    return this.sources(folder).some((file) => pattern.test(this.text(file)));
  }

  text(file: string): string {
    return getOrCreate(this.texts, file, () => textOrNothing(file));
  }

  private namesIn(folder: string): string[] {
    return getOrCreate(this.listings, folder, () =>
      (attempt(() => readdirSync(folder)) ?? []).filter((name) => !name.startsWith(".")).sort(),
    );
  }
}

/** Parses each file once. One that does not parse is empty. */
export class Modules {
  private readonly bodies = new Map<string, Body>();
  private readonly modules = new Map<string, Module>();

  constructor(
    private readonly folders: Folders,
    private readonly parse: Parse,
  ) {}

  body(file: string): Body {
    return getOrCreate(
      this.bodies,
      file,
      () => attempt(() => this.parse(file, this.folders.text(file))) ?? { attributes: new Map(), blocks: [] },
    );
  }

  in(folder: string): Module {
    return getOrCreate(this.modules, folder, () => {
      const blocks = new Map<string, Block>();
      for (const block of this.folders.sources(folder).flatMap((file) => this.body(file).blocks)) {
        const name = [block.type, ...block.labels].join(".");
        const base = blocks.get(name);
        blocks.set(name, base ? overridden(base, block) : block);
      }
      return { folder, blocks };
    });
  }
}

/** Gives the type of block that a nested block writes. */
export function typeOf({ type, labels }: Block): string | undefined {
  return type === "dynamic" ? labels[0] : type;
}

/** An override's nested blocks replace all those of their type. */
function overridden(base: Block, { attributes, blocks }: Block): Block {
  const kept = base.blocks.filter((one) => !blocks.some((other) => typeOf(other) === typeOf(one)));
  return { ...base, attributes: new Map([...base.attributes, ...attributes]), blocks: [...kept, ...blocks] };
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
