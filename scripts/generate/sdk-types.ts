import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import ts from "typescript";

/** For each path of a resource's inputs, without list positions, its type in Terraform's words. */
export type Paths = Map<string, string>;

const INDEXES = ["@pulumi/gcp/gkeonprem", "@pulumi/google-native/gkeonprem/v1"];

export interface SdkClass {
  readonly name: string;
  readonly token: string;
  inputs(): Paths;
}

/** Every resource class of the gkeonprem modules: its token from the code, its inputs from the declarations. */
export function sdkClasses(): SdkClass[] {
  const roots = INDEXES.map((index) => join(dirname(require.resolve(index)), "index.d.ts"));
  // Nothing is imported but the files named here, which spares the compiler every other service of the SDKs.
  const own = roots.flatMap((root) => ts.sys.readDirectory(dirname(root), [".d.ts"]));
  const shared = ["gcp", "google-native"].map((sdk) => declarationsOf(`@pulumi/${sdk}`, "types/input.d.ts"));
  const enums = ["index.d.ts", "gkeonprem/index.d.ts", "gkeonprem/v1/index.d.ts"].map((file) =>
    declarationsOf("@pulumi/google-native", `types/enums/${file}`),
  );
  const core = ["index.d.ts", "output.d.ts"].map((file) => declarationsOf("@pulumi/pulumi", file));
  const files = [...own, ...shared, ...enums, ...core];
  const program = ts.createProgram(files, { strict: true, noResolve: true, lib: ["lib.es2020.d.ts"], types: [] });
  const checker = program.getTypeChecker();

  /** `Input<T> | undefined` without its promises and outputs. */
  const plain = (type: ts.Type): ts.Type[] =>
    (type.isUnion() ? type.types : [type]).filter(
      (one) =>
        !(one.flags & ts.TypeFlags.Undefined) && !/^(?:Promise|OutputInstance)$/.test(one.getSymbol()?.name ?? ""),
    );

  const describe = (type: ts.Type, path: string, paths: Paths): string => {
    const [first = type] = plain(type);
    if (first.flags & ts.TypeFlags.StringLike) return "string";
    if (first.flags & ts.TypeFlags.NumberLike) return "number";
    if (first.flags & ts.TypeFlags.BooleanLike) return "bool";
    if (!(first.flags & ts.TypeFlags.Object)) throw new Error(`The type of ${path} is ${checker.typeToString(first)}.`);
    const [item, entry] = [first.getNumberIndexType(), first.getStringIndexType()];
    if (item) return `list(${describe(item, path, paths)})`;
    if (entry) return `map(${describe(entry, path, paths)})`;
    for (const property of first.getProperties()) {
      const inner = path === "" ? property.name : `${path}.${property.name}`;
      paths.set(inner, describe(checker.getTypeOfSymbol(property), inner, paths));
    }
    return "block";
  };

  const inputsOf = (root: string, name: string): Paths => {
    const source = program.getSourceFile(root);
    const module = source && checker.getSymbolAtLocation(source);
    const args = module && checker.tryGetMemberInModuleExports(`${name}Args`, module);
    if (!args) throw new Error(`${root} has no ${name}Args.`);
    const paths: Paths = new Map();
    describe(checker.getDeclaredTypeOfSymbol(checker.getAliasedSymbol(args)), "", paths);
    return paths;
  };

  return INDEXES.flatMap((index, position) =>
    Object.entries(createRequire(__filename)(index) as Record<string, { __pulumiType?: string }>).flatMap(
      ([name, { __pulumiType: token }]) =>
        token ? { name, token, inputs: () => inputsOf(roots[position] ?? "", name) } : [],
    ),
  );
}

function declarationsOf(sdk: string, file: string): string {
  return join(dirname(require.resolve(sdk)), file);
}
