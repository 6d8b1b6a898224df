import { decodeText } from "../io/files";
import { about, InputError } from "../io/input-error";
import { parseJson } from "../io/json";
import { isObject, objectAt, type Props } from "../util/objects";
import { quote } from "../util/printable";
import { isListing, readListing } from "./api/listing";
import { Cursor } from "./cursor";
import { joinInputs, type Input } from "./input";
import { readClusterFiles, yamlDocuments, type Surroundings } from "./cluster-files";
import { readPreview, readStackExport } from "./pulumi/files";
import {
  CLUSTER_FILE,
  GCLOUD_TABLE,
  isJsonLines,
  isPulumiYaml,
  lineOfLateJson,
  mayBeAnInput,
  PLAN_OR_STATE,
  startsAsJson,
} from "./signs";
import { readCdktf } from "./terraform/cdktf";
import { readPlan, readState } from "./terraform/files";
import { PREVIEW, SHOW_PLAN } from "./unrendered";

const EMPTY =
  "is empty, as a failed export leaves a file; an empty listing of gcloud looks the same in YAML, and is `[]` with `--format json`";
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

/** This is a file of another kind. Among those of a folder it is passed over. */
export class OtherFile extends InputError {
  constructor(
    message: string,
    readonly holdsClusters = false,
  ) {
    super(message);
  }
}

/** Reads any file that `check` takes. Its kind is recognised from its content. */
export function readInput(content: Buffer | string, surroundings: Surroundings = {}): Input {
  const text = decodeText(typeof content === "string" ? Buffer.from(content) : content);
  const {
    resources,
    notes,
    stacks,
    isPartial,
    unread,
    failure = unread?.join(", and "),
  } = readText(text, surroundings);
  return { resources, notes, ...(stacks && { stacks }), ...(isPartial && { isPartial }), ...(failure && { failure }) };
}

export function readText(text: string, surroundings: Surroundings): Input {
  const start = text.slice(0, SNIFFED_CHARACTERS);
  for (const [pattern, message] of MISTAKES) if (pattern.test(start)) throw new OtherFile(message);
  if (!/\S/.test(text)) throw new InputError(EMPTY);
  if (GCLOUD_TABLE.test(start)) throw new InputError("is a table as gcloud prints it for people; add `--format json`");
  const late = lineOfLateJson(text);
  if (late > 0)
    throw new InputError(
      `has other text before its JSON, which starts on line ${late}; keep the tool's log out of the file`,
    );
  if ((/\S/.test(start) && !/^\s*[{[]/.test(start)) || (!startsAsJson(start) && CLUSTER_FILE.test(text)))
    return readYaml(text, surroundings);
  // `terragrunt run --all show -json` prints one plan on each line.
  if (!isJsonLines(text)) return readJson(text, surroundings);
  const lines = text.split("\n").flatMap((line, index): Input | [] => {
    if (line.trim() === "") return [];
    return asPart(
      about(`line ${index + 1}`, () => readJson(line.trim(), {})),
      index,
    );
  });
  return joinInputs(lines);
}

function asPart(input: Input, index: number): Input {
  return { ...input, resources: input.resources.map((resource) => ({ ...resource, part: index + 1 })) };
}

function readYaml(text: string, surroundings: Surroundings): Input {
  const start = CLUSTER_FILE.test(text) ? "" : text.slice(0, SNIFFED_CHARACTERS);
  if (PRINTED_PLAN.test(start)) throw new InputError(`is a plan as printed for people; run ${SHOW_PLAN}`);
  if (HCL.test(start)) throw new InputError(`is Terraform source (HCL), not a plan; run ${SHOW_PLAN}`);
  if (isPulumiYaml(text)) throw new OtherFile(`is a Pulumi program; ${PREVIEW}`);
  const documents = yamlDocuments(text, surroundings.file);
  const input = readClusterFiles(documents, surroundings);
  if (input) return input;
  const listed = documents.filter(({ value }) => isObject(value) && isListing(value));
  if (listed.length > 0) return joinInputs(listed.map((one) => readListing(one.asTop({ isLiteral: true }))));
  const isYaml = documents.some(({ value }) => typeof value === "object" && value !== null);
  throw new OtherFile(
    isYaml
      ? "is YAML, but no bmctl or gkectl file and no listing of gcloud or kubectl"
      : "is not valid JSON, and no bmctl or gkectl file",
  );
}

function readJson(text: string, surroundings: Surroundings): Input {
  const json = parseJson(text);
  const document = { file: surroundings.file, text, index: 0 };
  if (isListing(json)) return readListing(Cursor.top(json, { document, keys: [], isLiteral: true }));
  // `jq --slurp` makes a list of several plans.
  if (Array.isArray(json) && json.every(isObject) && PLAN_OR_STATE.test(text))
    return joinInputs(
      json.map((one, at) =>
        asPart(
          about(`item ${at + 1}`, () => readerOf(one, text)(one)),
          at,
        ),
      ),
    );
  const file = objectAt(json);
  const own =
    "kind" in file || "apiVersion" in file
      ? readClusterFiles([Cursor.top(file, { document, keys: [] })], surroundings)
      : undefined;
  return own ?? readerOf(file, text)(file);
}

function readerOf(file: Props, text: string): (file: Props) => Input {
  const has = (...keys: string[]): boolean => keys.some((key) => key in file);
  if (has("@level")) throw new OtherFile(EVENT_STREAM);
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
    throw new OtherFile("is a raw state file; make its JSON with `terraform show -json FILE > state.json`", true);
  if (has("checkpoint")) throw new OtherFile("is a backend's checkpoint; run `pulumi stack export > stack.json`", true);
  if (has("generatedAt")) throw new OtherFile("is an inventory; give it to `check --inventory`");
  if (has("diagnostics") && !has("format_version")) return readPreview;
  if (PLAN_OR_STATE.test(text))
    throw new OtherFile("has a plan or state inside other JSON; give each a file, or a line, of its own", true);
  throw new OtherFile(
    "is JSON, but not a Terraform plan or state, a cdk.tf.json, a Pulumi export or preview, or a listing of gcloud or kubectl",
  );
}

/** Tells whether a text is an input, a cluster file with a syntax error, or the source of a plan. */
export function isReadAsInput(text: string): boolean {
  try {
    const { resources } = readText(text, {});
    return resources.length > 0 || !/^\s*\[\s*\]\s*$/.test(text);
  } catch (error) {
    if (error instanceof OtherFile) return error.holdsClusters;
    return !startsAsJson(text) && (mayBeAnInput(text) || HCL.test(text));
  }
}
