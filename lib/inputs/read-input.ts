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
import { readCdktf } from "./terraform/cdktf";
import { readPlan, readState } from "./terraform/files";

const SHOW_PLAN = "`terraform plan -out=tfplan`, then `terraform show -json tfplan > plan.json`";

export const TERRAFORM_SOURCE = `is Terraform source (HCL), not a plan; run ${SHOW_PLAN}`;
export const PULUMI_PROGRAM =
  "is a Pulumi program; run `pulumi preview --policy-pack`, or check what `pulumi preview --json --show-sames` prints";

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

/** Matches the `apiVersion` or `kind` of a cluster file. */
const CLUSTER_FILE =
  /^[^#\n]{0,200}?(?:apiVersion["']?\s*:\s*["']?baremetal\.cluster\.gke\.io\/|kind["']?\s*:\s*["']?(?:Admin|User)Cluster\b)/im;
/** gkectl's v0 format has no kind, and its sections' names alone may be anyone's. */
const V0_SIGNS = [/^(?:admin|user)cluster:/m, /^[ \t]*(?:bundlepath|podiprange|serviceiprange|controlplanevip):/m];
const GCLOUD_YAML =
  /^[ \t]*name: (?:\/\/gkeonprem\.googleapis\.com\/)?projects\/\S+\/(?:vmware|bareMetal)(?:Admin)?Clusters\//m;
/** These keys give a cluster file away even where its `kind` or `apiVersion` is misspelt or missing. */
const CLUSTER_KEYS = [
  [/^(?:gkeOnPremVersion|bundlePath):/m, /^loadBalancer:/m],
  [/^[ \t]+nodePoolSpec:/m, /^[ \t]+clusterNetwork:/m, /^spec:/m],
  [/^[ \t]+clusterName:/m, /^[ \t]+nodes:/m, /^[ \t]+- address:/m, /^spec:/m],
  [/^[ \t-]*kind: OnPrem(?:Admin|User|Node)/m],
  [/^apiVersion: networking\.gke\.io\//m, /^[ \t]+(?:peerASN|floatingIPs|peerSelector):/m],
];
const GKEONPREM =
  /google_gkeonprem_|[:/]gkeonprem[/A-Z.]|(?:baremetal|onprem)\.cluster\.gke\.io\/v|"(?:Admin|User)Cluster"|\/(?:vmware|bareMetal)(?:Admin)?Clusters\//;

/** This is a file of another kind. Among those of a folder it is passed over. */
export class OtherFile extends InputError {
  constructor(
    message: string,
    readonly holdsClusters = false,
  ) {
    super(message);
  }
}

export function startsAsJson(text: string): boolean {
  return /^\s*(?:\[|\{\s*(?:["}]|$))/.test(text);
}

/** Tells whether a file that a search found is worth parsing, and so worth an error if it does not parse. */
export function mayBeAnInput(text: string): boolean {
  if (startsAsJson(text)) return GKEONPREM.test(text);
  return (
    CLUSTER_FILE.test(text) ||
    GCLOUD_YAML.test(text) ||
    [V0_SIGNS, ...CLUSTER_KEYS].some((signs) => signs.every((sign) => sign.test(text))) ||
    lineOfLateJson(text) > 0
  );
}

/** Finds where JSON starts after the lines of a log, as a wrapper script or a CI step prints them. Gives 0 for any other text. */
function lineOfLateJson(text: string): number {
  const at = /^\s*(?:[^\s{[]|\[[a-z])/i.test(text) ? text.search(/^\{\s*"/m) : -1;
  return at > 0 && GKEONPREM.test(text) && !/^(?:---|kind:)/m.test(text) ? text.slice(0, at).split("\n").length : 0;
}

/** Reads any file that `check` takes. Its kind is recognised from its content. */
export function readInput(content: Buffer | string, surroundings: Surroundings = {}): Input {
  const { unread, ...input } = readText(
    decodeText(typeof content === "string" ? Buffer.from(content) : content),
    surroundings,
  );
  return unread ? { ...input, failure: unread.join(", and ") } : input;
}

export function readText(text: string, surroundings: Surroundings): Input {
  const start = text.slice(0, SNIFFED_CHARACTERS);
  for (const [pattern, message] of MISTAKES) if (pattern.test(start)) throw new OtherFile(message);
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
    const input = about(`line ${index + 1}`, () => readJson(line.trim(), {}));
    return { ...input, resources: input.resources.map((resource) => ({ ...resource, part: index + 1 })) };
  });
  return joinInputs(lines);
}

function readYaml(text: string, surroundings: Surroundings): Input {
  const start = CLUSTER_FILE.test(text) ? "" : text.slice(0, SNIFFED_CHARACTERS);
  if (PRINTED_PLAN.test(start)) throw new InputError(`is a plan as printed for people; run ${SHOW_PLAN}`);
  if (HCL.test(start)) throw new InputError(TERRAFORM_SOURCE);
  if (isPulumiYaml(text)) throw new OtherFile(PULUMI_PROGRAM);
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
  const file = objectAt(json);
  const own =
    "kind" in file || "apiVersion" in file
      ? readClusterFiles([Cursor.top(file, { document, keys: [] })], surroundings)
      : undefined;
  return own ?? readerOf(file)(file);
}

function readerOf(file: Props): (file: Props) => Input {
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
  throw new OtherFile(
    "is JSON, but not a Terraform plan or state, a cdk.tf.json, a Pulumi export or preview, or a listing of gcloud or kubectl",
  );
}

function isJsonLines(text: string): boolean {
  const end = text.indexOf("\n", text.indexOf("{"));
  return end > 0 && text.slice(0, end).trimEnd().endsWith("}") && text.slice(end).trimStart().startsWith("{");
}

/** Recognises an inventory by how it starts, so that a damaged one is called damaged. */
export function isInventory(text: string): boolean {
  const start = /^\s*\{\s*"(?:version"\s*:[^,]{1,40},\s*")?(generatedAt|resources)"\s*:/.exec(text);
  return start?.[1] === "generatedAt" || (start !== null && text.includes('"generatedAt"'));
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

const PULUMI_YAML = /^[ \t]+type:[ \t]*["']?[\w-]+:[\w/]*gkeonprem/im;

export function isPulumiYaml(text: string): boolean {
  return PULUMI_YAML.test(text) && /^runtime:/m.test(text);
}
