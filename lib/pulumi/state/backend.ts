import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { parse } from "yaml";
import { isFile, textOrNothing } from "../../io/files";
import { objectAt, textAt, type Props } from "../../util/objects";
import { ReadError } from "./read-error";
import { NO_ORGANIZATION, type Environment, type StackName } from "./stack-name";

export interface Backend {
  readonly url: string;
  /** Holds the folder that Pulumi was run in, where that is proved. Relative paths in its settings start there. */
  readonly folder: string | undefined;
  /** Tells it from every other backend. */
  readonly key: string;
}

const PROJECT_FILES = ["Pulumi.json", "Pulumi.yaml", "Pulumi.yml"];
const RELATIVE_FOLDER = /^file:\/\/(?![/~]|[a-z]:)/i;

/**
 * Finds the backend that the running CLI uses. On any other, a CLI would read a stack of the same name without a word,
 * or send the token there, so this throws rather than guess.
 */
export function findBackend(env: Environment, stack: StackName, engineFolder: string | undefined): Backend {
  const found = engineFolder === undefined ? undefined : projectAround(engineFolder);
  const project = found?.name === stack.project ? found : undefined;
  const folder = project && engineFolder;
  const home = resolve(folder ?? "", env.PULUMI_CREDENTIALS_PATH || env.PULUMI_HOME || join(homedir(), ".pulumi"));
  const login = settingsIn(join(home, "credentials.json"));
  // The engine supplies these two only for Pulumi Cloud, and then for the project's own backend if it has one.
  const supplied = stack.organization !== NO_ORGANIZATION && env.PULUMI_ACCESS_TOKEN && env.PULUMI_API;
  const current = project && textAt(login.current);
  // An older engine supplies nothing, so the user has set them, and a login to another Pulumi Cloud outranks that.
  const ofUser = current?.startsWith("http") ? current : supplied || current;
  const url = env.PULUMI_BACKEND_URL || textAt(objectAt(project?.backend).url) || ofUser;
  if (!url) throw new ReadError("the pack cannot tell which backend Pulumi uses", "Set PULUMI_BACKEND_URL to it.");
  const isRelative = RELATIVE_FOLDER.test(url);
  if (isRelative && folder === undefined)
    throw new ReadError("the backend's path is relative", "Set PULUMI_BACKEND_URL to its absolute path.");
  // Without a token, a newer CLI that finds itself under a coding agent signs up for an account.
  const hasToken = env.PULUMI_ACCESS_TOKEN || Object.keys({ ...objectAt(login.accessTokens) }).some(sameHostAs(url));
  if (/^https?:/.test(url) && !hasToken)
    throw new ReadError("the pack has no token for the backend", "Set PULUMI_ACCESS_TOKEN.");
  return { url, folder, key: isRelative ? `${folder ?? ""}\n${url}` : url };
}

/** Pulumi takes `app.` and `api.` for one service. */
function sameHostAs(url: string): (other: string) => boolean {
  const hostOf = (one: string): string => one.replace(/^https?:\/\/(?:ap[pi]\.)?|\/$/g, "");
  return (other) => hostOf(other) === hostOf(url);
}

function projectAround(folder: string): Props | undefined {
  const file = PROJECT_FILES.map((name) => join(folder, name)).find(isFile);
  if (file !== undefined) return settingsIn(file);
  return dirname(folder) === folder ? undefined : projectAround(dirname(folder));
}

function settingsIn(file: string): Props {
  try {
    return objectAt(parse(textOrNothing(file), { logLevel: "error" }));
  } catch {
    return {};
  }
}
