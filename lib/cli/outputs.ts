import { InvalidArgumentError } from "commander";
import { STDIO } from "../api/input-files";
import { InputError } from "../io/input-error";
import { formats, type Format } from "../report/formats";
import type { Invocation } from "./invocation";

/** This is one report, and where it goes. */
export interface Output {
  readonly format: Format;
  readonly path: string;
}

export interface OutputFlags {
  /** Each is `NAME` or `NAME=FILE`. */
  readonly format: readonly string[];
  readonly output?: string;
}

export function addFormat(value: string, earlier: readonly string[]): string[] {
  if (Object.hasOwn(formats, value.split("=")[0] ?? "") && !value.endsWith("=")) return [...earlier, value];
  throw new InvalidArgumentError(`Allowed choices are ${Object.keys(formats).join(", ")}, each alone or as NAME=FILE.`);
}

/** The last format without a file of its own goes to `--output` or to standard output. */
export function outputsOf({ files, out }: Invocation, { format, output = STDIO }: OutputFlags): Output[] {
  const named = format.flatMap((value): Output | [] => {
    const at = value.indexOf("=");
    return at < 0 ? [] : { format: value.slice(0, at) as Format, path: value.slice(at + 1) };
  });
  const bare = format.filter((value) => !value.includes("=")) as Format[];
  const main = bare.at(-1) ?? (named.some(({ path }) => path === output) ? undefined : "text");
  if (new Set(bare).size > 1)
    out.remark([`Of the formats without a file only ${main} is written; give the others as --format NAME=FILE.`]);
  const outputs = main ? [...named, { format: main, path: output }] : named;
  const paths = outputs.map(({ path }) => files.resolve(path));
  const twice = outputs.find((_, index) => paths.indexOf(paths[index] ?? "") < index && outputs[index]?.path !== STDIO);
  if (twice) throw new InputError(`${twice.path}: is given for two reports`);
  return outputs;
}
