import { annotations } from "../../lib/google/annotations";
import { requirements } from "../../lib/google/guides";
import { fieldTable, type FieldNode, type TableName } from "../../lib/google/field-table";
import type { Row, Type } from "../../lib/google/fields/row";

const INTRO = `# Fields

<!-- Generated from the field table by \`npm run generate\`. -->

Each field is given as a cluster file spells it, and as pulumi-gcp does. Terraform has the same names with underscores. A field that is fixed cannot change after creation, unless an [operation](upgrade.md#operations) lets it. Each name links to the page of Google's that it comes from.
`;

const TABLES: readonly (readonly [title: string, ...TableName[]])[] = [
  ["VMware admin cluster", "vmware admin"],
  ["VMware user cluster", "vmware user"],
  ["VMware node pool", "vmware pool"],
  ["IP block file", "IP block file"],
  ["Bare metal cluster", "bare-metal user", "bare-metal admin"],
  ["Bare metal node pool", "bare-metal pool"],
  ["Head of a bmctl file", "header"],
  ["Objects beside a bare metal cluster", "companion"],
];
const CHANGES = {
  never: "yes",
  "never in files": "in files",
  "with an upgrade": "but for an upgrade",
  "by rule": "[in part](rules.md#immutable-fields)",
};

const code = (value: unknown): string => `\`${typeof value === "string" ? value : JSON.stringify(value)}\``;

function describe({ kind, words, min, max, form, item }: Type): string {
  if (words) return Object.keys(words).map(code).join(", ");
  if (item) return `list${max === undefined ? "" : ` of at most ${max}`}: ${describe(item)}`;
  const bounds = `${min === undefined ? "" : ` from ${min}`}${max === undefined ? "" : ` up to ${max}`}`;
  return form?.[1] ?? kind + bounds;
}

function always(required: Row["required"]): string | undefined {
  return required && (required === true || !required.when ? "yes" : "at times");
}

function lineOf(row: Row, inFile: string | undefined, inApi: readonly string[]): string {
  const link = (path: string): string => `[${code(path)}][${sourceNumber(row.source)}]`;
  const cells = [
    inFile && link(inFile),
    inApi.map(inFile ? code : link).join(", "),
    describe(row.type),
    row.default === undefined ? "" : code(row.default),
    always(inFile ? row.required : row.apiRequired),
    row.versions && code(row.versions),
    row.change && CHANGES[row.change] + (row.changeableWhen ? ", with exceptions" : ""),
  ];
  return rowOf(cells);
}

function rowOf(cells: readonly (string | undefined)[]): string {
  return `| ${cells.map((cell = "") => cell.replaceAll("|", "\\|")).join(" | ")} |`;
}

const sources: string[] = [];
const sourceNumber = (source: string): number => sources.indexOf(source) + 1 || sources.push(source);

const tableOf = (title: string, head: readonly string[], rows: readonly (string | undefined)[][]): string =>
  `## ${title}\n\n${[head, head.map(() => "---"), ...rows].map(rowOf).join("\n")}\n`;

function annotationTable(): string {
  const rows = Object.values(annotations)
    .flatMap((ofPlatform) => Object.entries(ofPlatform))
    .map(([key, { about, source, on, versions, cannot }]) => [
      `[${code(key)}][${sourceNumber(source)}]`,
      about,
      on?.map(code).join(", "),
      versions && code(versions),
      cannot,
    ]);
  return tableOf("Annotations", ["Key", "Does", "On with", "Versions", "Later it cannot"], rows);
}

function requirementTable(): string {
  const rows = Object.entries(requirements).flatMap(([platform, all]) =>
    all.map(({ fault, doubt, source }) => [
      platform,
      `[${fault}][${sourceNumber(source)}]`,
      doubt ? "warns" : "blocks",
    ]),
  );
  return tableOf("What the guides require", ["Platform", "Fault", "Level"], rows);
}

/** Gives the page on which users look a field up, and on which a changed row shows in review. */
export function fieldReference(): string {
  const sections = TABLES.map(([title, ...names]) => {
    const tables = names.map(fieldTable);
    const lines = (pick: (table: (typeof tables)[number]) => Iterable<FieldNode>, isFile: boolean): string[] =>
      tables
        .flatMap((table) => [...pick(table)])
        .flatMap(({ row, path, apiPaths, fileNode }) =>
          !row || row.hidden || fileNode ? [] : isFile ? lineOf(row, path, apiPaths) : lineOf(row, undefined, [path]),
        );
    const rows = new Set([
      ...lines(({ file }) => file.byPath.values(), true),
      ...lines(({ api }) => api.byPath.values(), false),
    ]);
    const head =
      "| In a file | In Pulumi | Holds | Default | Required | Versions | Fixed |\n| --- | --- | --- | --- | --- | --- | --- |";
    return `## ${title}\n\n${head}\n${[...rows].join("\n")}\n`;
  });
  return [
    INTRO,
    ...sections,
    annotationTable(),
    requirementTable(),
    `${sources.map((source, at) => `[${at + 1}]: ${source}`).join("\n")}\n`,
  ].join("\n");
}
