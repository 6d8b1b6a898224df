import { fieldTable, type FieldNode, type TableName } from "../../lib/google/field-table";
import type { Type } from "../../lib/google/fields/row";
import { COMPANIONS } from "../../lib/inputs/bmctl/objects";
import type { Props } from "../../lib/util/objects";

// A schema holds what a row states without a condition or a doubt. Generated files leave keys empty, so any may be.

const JSON_TYPES: Record<Type["kind"], string[] | undefined> = {
  text: ["string", "number", "boolean"],
  integer: ["integer"],
  flag: ["boolean"],
  list: ["array"],
  map: ["object"],
  section: ["object"],
  object: undefined,
  ignored: undefined,
};

function schemaOf(node: FieldNode, type: Type): Props {
  const { kind, item, words, form, min, max, mayBeQuoted, mayBeSingle, zeroIsUnset } = type;
  const types = JSON_TYPES[kind];
  if (!types) return {};
  if (item && mayBeSingle)
    return { anyOf: [schemaOf(node, { ...type, mayBeSingle: undefined }), schemaOf(node, item)] };
  const schema = { type: [...types, ...(mayBeQuoted ? ["string"] : []), "null"] };
  if (item)
    return {
      ...schema,
      items: node.path === "nodePools" ? documentOf("vmware pool") : schemaOf(node, item),
      maxItems: max,
    };
  if (kind === "section") return { ...schema, ...sectionOf(node) };
  if (node.row?.doubt) return { ...schema, examples: words && Object.keys(words) };
  return {
    ...schema,
    enum: words && [...Object.keys(words), "", null],
    // A JSON Schema has no flags for a pattern.
    pattern: form?.[0].flags === "" ? `^$|${form[0].source}` : undefined,
    minimum: zeroIsUnset ? 0 : min,
    maximum: max,
  };
}

function sectionOf({ children }: FieldNode): Props {
  const properties = [...children.values()].flatMap((node) => {
    const { key, row, type } = node;
    const schema = {
      description: row?.about,
      ...schemaOf(node, type),
      default: row?.default,
      doNotSuggest: row?.hidden,
    };
    return [[key, schema] as const, ...(row?.formerKey ? [[row.formerKey, { doNotSuggest: true }] as const] : [])];
  });
  const required = [...children.values()].filter(
    ({ row }) => row?.required === true || (row?.required && !row.required.when && !row.required.doubt),
  );
  return {
    properties: Object.fromEntries(properties),
    required: required.length > 0 ? required.map(({ key }) => key) : undefined,
    additionalProperties: false,
  };
}

function documentOf(table: TableName): Props {
  return sectionOf(fieldTable(table).file.top);
}

const ofKind = (kinds: readonly string[], table: TableName): Props => ({
  if: { properties: { kind: { enum: kinds } }, required: ["kind"] },
  then: documentOf(table),
});

const schema = (title: string, kinds: readonly string[], allOf: Props[]): Props => ({
  $schema: "http://json-schema.org/draft-07/schema#",
  title,
  properties: { kind: { examples: kinds } },
  allOf,
});

export function bmctlSchema(): Props {
  return schema(
    "A document of a bmctl cluster file",
    ["Cluster", "NodePool", ...COMPANIONS],
    [
      ofKind(["Cluster"], "bare-metal user"),
      ofKind(["NodePool"], "bare-metal pool"),
      ofKind(COMPANIONS, "companion"),
      { if: { not: { required: ["kind"] } }, then: documentOf("header") },
    ],
  );
}

export function gkectlSchema(): Props {
  return schema(
    "A gkectl cluster file or IP block file",
    ["AdminCluster", "UserCluster"],
    [
      ofKind(["AdminCluster"], "vmware admin"),
      ofKind(["UserCluster"], "vmware user"),
      { if: { type: "object", required: ["blocks"] }, then: documentOf("IP block file") },
    ],
  );
}
