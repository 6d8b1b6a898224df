import { dirname, relative, resolve, sep } from "node:path";
import { unescape } from "node:querystring";
import { isFile, textOrNothing } from "../../io/files";
import { MAX_YAML_BYTES, yamlLocator } from "../../io/yaml";
import type { SourceDocument } from "../../model/dialect";
import type { Field } from "../../model/field";
import type { Resource } from "../../model/resource";
import { resourceType } from "../../model/resource-types";
import type { Finding, Location } from "../../rule/finding";
import { getOrCreate } from "../../util/objects";
import type { Findings } from "../findings";
import { terraformLocator, type TerraformLocator } from "./terraform/locator";

export interface LocateOptions {
  /** Every `file` is relative to this folder. The default is the current one. */
  readonly cwd?: string;
  /** Holds the folder of the Terraform configuration or the Pulumi program. */
  readonly source?: string;
}

/** Gives the result with the line to edit on each finding, as far as its source can be found. */
export async function locate<Result extends { readonly findings: readonly Finding[]; readonly behind: Findings }>(
  result: Result,
  { cwd = ".", source }: LocateOptions = {},
): Promise<Result> {
  const { behind } = result;
  const fromTerraform = result.findings
    .map((finding) => behind.fieldsOf(finding))
    .flatMap(({ own, related }) => (own ? [own, ...related] : related))
    .filter(({ resource }) => isPlanned(resource));
  const terraform = fromTerraform.length > 0 ? await terraformLocator({ cwd, source }, fromTerraform) : undefined;
  const locator = new Locator(cwd, source, terraform);
  const findings = result.findings.map((finding) => {
    const { own, related } = behind.fieldsOf(finding);
    const location = own && locator.of(own);
    return behind.amend(finding, {
      ...(location && { location }),
      related: finding.related.map((place, index) => {
        const field = related[index];
        const at = field && locator.of(field);
        return at ? { ...place, location: at } : place;
      }),
    });
  });
  return { ...result, findings };
}

function isPlanned({ type, declaredAs, entry, blocksAreObjects }: Resource): boolean {
  const isTerraform = declaredAs === "kubernetes_manifest" || resourceType(type)?.provider === "terraform";
  return isTerraform && !entry && !blocksAreObjects;
}

class Locator {
  private readonly texts = new Map<string, ReturnType<typeof yamlLocator> | null>();

  constructor(
    private readonly cwd: string,
    private readonly source: string | undefined,
    private readonly terraform: TerraformLocator | undefined,
  ) {}

  of(field: Field<unknown>): Location | undefined {
    const found = this.find(field);
    return found && { ...found, file: relative(this.cwd, resolve(this.cwd, found.file)).split(sep).join("/") };
  }

  private find(field: Field<unknown>): Location | undefined {
    const { resource } = field;
    const written = resource.declaredAs ? undefined : resource.spelled?.(field.keys);
    if (written) return this.inDocument(written.document, written.keys);
    if (isPlanned(resource)) return this.terraform?.(field);
    return resource.blocksAreObjects ? this.inTerraformJson(field) : this.inProgram(resource);
  }

  private inDocument({ file, text, index }: SourceDocument, keys: readonly (string | number)[]): Location | undefined {
    if (file === undefined) return undefined;
    // JSON may be larger than the YAML parser can take.
    const isOpen = (): boolean => text !== "" && text.length <= MAX_YAML_BYTES && this.exists(file);
    const position = getOrCreate(this.texts, file, () => (isOpen() ? yamlLocator(text) : null))?.(index, keys);
    return position && { file, ...position };
  }

  private inTerraformJson(field: Field<unknown>): Location | undefined {
    const { file, id } = field.resource;
    if (file === undefined) return undefined;
    const text = this.texts.has(file) ? "" : textOrNothing(resolve(this.cwd, file));
    return this.inDocument({ file, text, index: 0 }, ["resource", ...id.split("."), ...field.spelledKeys]);
  }

  /** Pulumi records where a resource was constructed, from the folder of its project. */
  private inProgram({ sourcePosition = "", file = "." }: Resource): Location | undefined {
    const [, path, line, column = "1"] = /^project:\/\/\/(.+)#(\d+)(?:,(\d+))?$/.exec(sourcePosition) ?? [];
    if (path === undefined) return undefined;
    const inProject = unescape(path);
    const folder = this.source ?? [".", dirname(file)].find((one) => this.exists(one, inProject)) ?? ".";
    return { file: resolve(this.cwd, folder, inProject), line: Number(line), column: Math.max(1, Number(column)) };
  }

  /** Standard input and pipes have no line that anyone could open. */
  private exists(...path: string[]): boolean {
    return isFile(resolve(this.cwd, ...path));
  }
}
