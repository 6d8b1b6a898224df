import { decodeText } from "../io/files";
import { about, InputError } from "../io/input-error";
import { parseJson } from "../io/json";
import { isObject, objectAt, type Props } from "../util/objects";
import { quote } from "../util/printable";
import { joinInputs, type Input } from "./input";
import { readPreview, readStackExport } from "./pulumi/files";
import { readCdktf } from "./terraform/cdktf";
import { readPlan, readState } from "./terraform/files";

const SHOW_PLAN = "`terraform plan -out=tfplan`, then `terraform show -json tfplan > plan.json`";

const EVENT_STREAM = `is the event stream of \`plan -json\`, which holds no values; run ${SHOW_PLAN}`;

/** Files that people give by mistake, each by how it starts. */
const MISTAKES: [RegExp, string][] = [
  // eslint-disable-next-line no-control-regex -- a saved plan is a zip archive
  [/^PK\x03\x04/, "is a binary plan; make its JSON with `terraform show -json FILE > plan.json`"],
  [/^\s*\{\s*"@level"\s*:/, EVENT_STREAM],
  [/^\s*\{\s*"sequence"\s*:/, "is Pulumi's event stream; run `pulumi preview --json --show-sames` without streaming"],
];
const HCL = /^[ \t]*(?:(?:resource|data|provider|module|variable|output)[ \t]+"|(?:terraform|locals)[ \t]*\{)/m;
const PRINTED_PLAN = /(?:Terraform|OpenTofu) (?:will perform|used the selected)|No changes\./;
const SNIFFED_CHARACTERS = 65_536;

/** Reads any file that `check` takes. Its kind is recognised from its content. */
export function readInput(bytes: Buffer): Input {
  const text = decodeText(bytes);
  const start = text.slice(0, SNIFFED_CHARACTERS);
  for (const [pattern, message] of MISTAKES) if (pattern.test(start)) throw new InputError(message);
  if (!/^\s*[{[]/.test(start)) {
    if (PRINTED_PLAN.test(start)) throw new InputError(`is a plan as printed for people; run ${SHOW_PLAN}`);
    if (HCL.test(start)) throw new InputError(`is Terraform source (HCL), not a plan; run ${SHOW_PLAN}`);
  }
  // `terragrunt run --all show -json` prints one plan on each line.
  if (!isJsonLines(text)) return readDocument(text);
  const lines = text.split("\n").flatMap((line, index): Input | [] => {
    if (line.trim() === "") return [];
    const input = about(`line ${index + 1}`, () => readDocument(line));
    return { ...input, resources: input.resources.map((resource) => ({ ...resource, part: index + 1 })) };
  });
  return joinInputs(lines);
}

function readDocument(text: string): Input {
  const file = objectAt(parseJson(text));
  return readerOf(file)(file);
}

function readerOf(file: Props): (file: Props) => Input {
  const has = (...keys: string[]): boolean => keys.some((key) => key in file);
  if (has("@level")) throw new InputError(EVENT_STREAM);
  if (has("format_version") && !/^[01](?:\.|$)/.test(String(file.format_version)))
    throw new InputError(`has format version ${quote(file.format_version)}, and this pack reads 0.x and 1.x`);
  if (has("resource_changes", "planned_values") || (has("format_version") && has("errored", "configuration")))
    return readPlan;
  // A state without resources is a version and nothing else.
  if (has("format_version") && (has("values") || Object.keys(file).every((key) => key.endsWith("_version"))))
    return readState;
  if (isObject(file.deployment) && has("version")) return readStackExport;
  if (Array.isArray(file.steps) ? file.steps.every((step) => "urn" in objectAt(step)) : has("changeSummary"))
    return readPreview;
  if ([file.resource, file.terraform, objectAt(file["//"]).metadata].flat().some(isObject)) return readCdktf;

  if (has("lineage"))
    throw new InputError("is a raw state file; make its JSON with `terraform show -json FILE > state.json`");
  if (has("checkpoint")) throw new InputError("is a backend's checkpoint; run `pulumi stack export > stack.json`");
  if (has("generatedAt")) throw new InputError("is an inventory; give it to `check --inventory`");
  if (has("diagnostics") && !has("format_version")) return readPreview;
  throw new InputError("is JSON, but not a Terraform plan or state, a cdk.tf.json, or a Pulumi export or preview");
}

function isJsonLines(text: string): boolean {
  const end = text.indexOf("\n", text.indexOf("{"));
  return end > 0 && text.slice(0, end).trimEnd().endsWith("}") && text.slice(end).trimStart().startsWith("{");
}
