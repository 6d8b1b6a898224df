import { UNKNOWN, type Resource } from "../../model/resource";
import { groupBy, isObject, objectAt, textAt, type Props } from "../../util/objects";
import { count } from "../../util/words";
import type { Input } from "../input";
import { mayBeOurs, withObjectRead } from "../kubernetes";
import { LINKS, SHARED_ATTRIBUTES } from "./values";

const NAME_REFERENCE = /(?<!\$)\$\{\s*(google_gkeonprem_\w+)\.([\w-]+)\.name\s*\}/g;
const RESOURCE_REFERENCE = /(?<![\w.])((?:google_gkeonprem_\w+|kubernetes_manifest)\.[\w-]+)(\.\w+)?/g;
/** `$${` and `%%{` are escapes for the literal text. */
const TEMPLATE = /(?<!\$)\$\{|(?<!%)%\{/;
const ESCAPED = /([$%])\1\{/g;
const LONGEST_CHAIN = 8;
const LONGEST_NAME = 1024;

/** Reads CDKTF's `cdk.tf.json`, in which nothing has been evaluated. */
export function readCdktf(file: Props): Input {
  const declared = Object.fromEntries(
    Object.entries(labelled(file.resource)).map(([type, ofType]) => [type, labelled(ofType)]),
  );
  const names = new Map<string, string | undefined>();

  /** A string with the names that it refers to filled in, and any other expression left as it is. */
  const withNames = (text: string, depth: number): string =>
    text.replace(NAME_REFERENCE, (reference, type: string, name: string) => {
      if (!names.has(reference) && depth < LONGEST_CHAIN) {
        const own = textAt(labelled(declared[type]?.[name]).name);
        names.set(reference, undefined);
        const filled = own && withNames(own, depth + 1);
        if (filled && filled.length <= LONGEST_NAME) names.set(reference, filled);
      }
      return names.get(reference) ?? reference;
    });

  const evaluate = (value: unknown): unknown => {
    if (typeof value === "string") {
      const text = withNames(value, 0);
      return TEMPLATE.test(text) ? UNKNOWN : text.replace(ESCAPED, "$1{");
    }
    if (Array.isArray(value)) return value.map(evaluate);
    if (!isObject(value)) return value;
    if (Object.keys(value).some((key) => TEMPLATE.test(key))) return UNKNOWN;
    const entries = Object.entries(value).flatMap(([key, item]): [string, unknown][] => {
      if (key === "dynamic" && isObject(item)) return Object.keys(item).map((block) => [block, UNKNOWN]);
      return key === "//" ? [] : [[key, evaluate(item)]];
    });
    return Object.fromEntries(entries);
  };

  const resources = Object.keys(declared)
    .filter(mayBeOurs)
    .flatMap((type) =>
      Object.entries(declared[type] ?? {}).flatMap(([name, body]): Resource | [] => {
        const props = objectAt(evaluate(labelled(body)));
        if (name === "//" || props.count === 0) return [];
        props.project ??= evaluate(providerProject(file, textAt(props.provider) ?? "google"));
        const conditional = props.for_each !== undefined || (props.count ?? 1) !== 1;
        const wiredTo = referredTo(JSON.stringify(LINKS.map((key) => labelled(body)[key])));
        return withObjectRead({ id: `${type}.${name}`, type, props, blocksAreObjects: true, conditional, wiredTo });
      }),
    );
  const modules = Object.keys(labelled(file.module)).length;
  const note = `calls ${count(modules, "module")}, whose resources it does not hold; check a plan to cover them`;
  return modules > 0 ? { resources, notes: [note], isPartial: true } : { resources, notes: [] };
}

/** Gives the resources that expressions are made from, or none where a local value or a module may hide another. */
function referredTo(expressions: string): string[] {
  if (/\b(?:local|module)\.[\w-]/.test(expressions)) return [];
  return [...expressions.matchAll(RESOURCE_REFERENCE)].flatMap(([, id = "", attribute = ""]) =>
    SHARED_ATTRIBUTES.test(attribute) ? [] : id,
  );
}

function providerProject(file: Props, reference: string): unknown {
  const [name = "", alias] = reference.split(".");
  const configs = [labelled(file.provider)[name]].flat().map(objectAt);
  return configs.find((config) => config.alias === alias)?.project;
}

/** Terraform's JSON may write any level of blocks as a list of objects, which stands for their union. */
function labelled(blocks: unknown): Props {
  if (!Array.isArray(blocks)) return objectAt(blocks);
  const entries = groupBy(
    blocks.flat().flatMap((one) => Object.entries(objectAt(one))),
    ([key]) => key,
  );
  return Object.fromEntries(
    [...entries].map(([key, same]) => [key, same.length > 1 ? same.flatMap(([, value]) => value) : same[0][1]]),
  );
}
