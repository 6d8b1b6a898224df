import { InputError } from "../io/input-error";
import { CutOff, parseJson } from "../io/json";
import { parseYaml } from "../io/yaml";
import { isData, type FoundFile } from "./find-files";
import type { Input } from "./input";
import { OtherFile } from "./read-input";
import { isInventory, isJsonLines, mayBeAnInput, startsAsJson, TEMPLATE, TOOL_OUTPUT } from "./signs";

/** A failed export leaves a few lines, and parsing a repository's large YAML files only to see that they parse is slow. */
const MOST_YAML_CHARACTERS = 65_536;
const ERROR_TEXT = /^\W*(?:error|fatal|traceback)\b.*[^:\s]/i;

/**
 * Reads a file that nobody named. It gives "other" for an ordinary file of another kind, and "blank" for one that is empty
 * or does not parse, and shows no sign of an input. It throws where the file may hold a cluster and cannot be read.
 */
export function readFound(found: FoundFile, read: () => Input): Input | "other" | "blank" {
  const { file, text } = found;
  if (isInventory(text)) return "other";
  const isMarked = mayBeAnInput(text);
  const isJson = /\.jsonl?$/i.test(file);
  try {
    if (isMarked || (startsAsJson(text) && TOOL_OUTPUT.test(text))) return read();
    if (!isData(found)) return "other";
    return text.trim() !== "" && (isJson ? parsesAsJson(text) : parsesAsYaml(text)) ? "other" : "blank";
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error instanceof OtherFile && !(error.holdsClusters && isMarked && isData(found))) return "other";
    if (!isData(found)) return "blank";
    if (isJson && isEditorsJson(text)) return "other";
    if (isMarked || error instanceof CutOff || TOOL_OUTPUT.test(text)) throw error;
    return TEMPLATE.test(text) ? "other" : "blank";
  }
}

function parsesAsJson(text: string): boolean {
  for (const part of isJsonLines(text) ? text.split("\n").filter((line) => line.trim()) : [text]) parseJson(part);
  return true;
}

/** An error's text is often valid YAML, as a plain text or under the key `Error`. */
function parsesAsYaml(text: string): boolean {
  if (text.length > MOST_YAML_CHARACTERS || (/^apiVersion:/m.test(text) && /^kind:/m.test(text))) return true;
  return !ERROR_TEXT.test(text.replace(/^#.*/gm, "")) && parseYaml(text).every((value) => typeof value !== "string");
}

/** The settings of editors and compilers may have comments and trailing commas, which no export has. */
function isEditorsJson(text: string): boolean {
  if (text.length > MOST_YAML_CHARACTERS || !/^\s*[{[/]/.test(text) || TOOL_OUTPUT.test(text)) return false;
  const bare = text.replace(/"(?:[^"\\\n]|\\.)*"?/g, '""');
  return /\/[/*]|,\s*[}\]]/.test(bare) && !/"(?:resource|kind|name)"\s*:[^]*(?:gkeonprem_|Cluster)/.test(text);
}
