import { readFileSync } from "node:fs";
import { join } from "node:path";
import { resourceType, tableOf } from "../../lib/model/resource-types";
import { camelCase } from "../../lib/util/words";
import { ROOT } from "../tools";
import { sdkClasses, type Paths } from "./sdk-types";

/** Puts `[]` after each list of blocks on the way, as the field table does. */
function inTableForm(paths: Paths): string[] {
  return [...paths.keys()].map((path) =>
    path.replace(/\./g, (dot, at: number) => (paths.get(path.slice(0, at))?.startsWith("list(") ? "[]." : dot)),
  );
}

function outermost(paths: readonly string[]): string[] {
  return paths.filter((path) => !paths.includes(path.replace(/(?:\[\])?\.\w+$|^\w+$/, ""))).sort();
}

/** Gives `lib/google/providers.json`, which follows from the SDKs' types and the Terraform provider's schema. */
export function providersFile(): string {
  const text = readFileSync(join(ROOT, "test/fixtures/generated/terraform/schema.json"), "utf8");
  const terraform = Object.entries(JSON.parse(text) as Record<string, Record<string, string>>).map(([token, facts]) => {
    const all = new Map(Object.entries(facts).map(([path, fact]) => [camelCase(path), fact]));
    const paths = inTableForm(all);
    const where = (test: RegExp): string[] =>
      [...all.values()].flatMap((fact, at) =>
        test.test(fact) && !/^(?:id|timeouts)\b/.test(paths[at] ?? "") ? (paths[at] ?? []) : [],
      );
    return {
      token,
      inputs: where(/required|optional/),
      filled: where(/optional (?:computed|filled)/),
      computed: where(/^\S+ computed/),
    };
  });
  const pulumi = sdkClasses().flatMap((one) =>
    resourceType(one.token) ? { token: one.token, inputs: inTableForm(one.inputs()) } : [],
  );

  const types = [...pulumi, ...terraform].flatMap(({ token, inputs }) => {
    const type = resourceType(token);
    const table = type ? [...tableOf(type).api.byPath.keys()] : [];
    // These two packages have another key for the same list.
    const own = inputs.map((path) =>
      type?.platform === "bare-metal" ? path.replace(/^proxy\.noProxy$/, "proxy.noProxies") : path,
    );
    const lacks = outermost(table.filter((path) => !own.includes(path)));
    return type ? [[token, { lacks, adds: outermost(inputs.filter((path) => !table.includes(path))) }] as const] : [];
  });
  const kinds = terraform.flatMap(({ token, filled, computed }) => {
    const type = resourceType(token);
    const inTable = (path: string): boolean => type !== undefined && tableOf(type).api.byPath.has(path);
    return type ? [[`${type.platform} ${type.kind}`, { filled, computed: computed.filter(inTable) }] as const] : [];
  });
  // One line for each type keeps the file small, since every run loads it.
  const lines = (entries: readonly (readonly [string, unknown])[]): string =>
    `{\n${entries.map(([key, value]) => `    ${JSON.stringify(key)}: ${JSON.stringify(value)}`).join(",\n")}\n  }`;
  return `{\n  "types": ${lines(types)},\n  "kinds": ${lines(kinds)}\n}\n`;
}
