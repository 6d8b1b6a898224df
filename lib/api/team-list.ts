import { basename } from "node:path";
import { teamListIn } from "../inputs/pulumi/values";
import { decodeText } from "../io/files";
import { about } from "../io/input-error";
import { parseYaml } from "../io/yaml";
import type { Resource, TeamList } from "../model/resource";
import { isObject, objectAt } from "../util/objects";
import type { InputFiles } from "./input-files";
import type { CheckFilesOptions } from "./options";

/** A stack's config file does not reach another stack than that in its name. Any other list is for all inputs. */
interface GivenList {
  readonly list: TeamList | undefined;
  readonly stack?: string | undefined;
}

export function readTeamList(files: InputFiles, given: CheckFilesOptions["teamWaivers"]): GivenList {
  if (typeof given !== "string") return { list: given && { written: given } };
  const bytes = files.read(given);
  const documents = about(given, () => parseYaml(decodeText(bytes))).filter((one) => one !== null && one !== undefined);
  const [first] = documents;
  const stack = /^Pulumi\.(.+)\.(?:ya?ml|json)$/.exec(basename(given))?.[1];
  if (isObject(first) && (stack || "config" in first)) return { list: teamListIn(objectAt(first.config)), stack };
  return { list: { written: documents.every(Array.isArray) ? documents.flat() : first } };
}

/** A preview keeps the list of its own stack, so that its verdict is the pack's. */
export function withTeamList(resources: readonly Resource[], { list, stack }: GivenList): readonly Resource[] {
  const isTeams = (one: Resource): boolean => !one.teamList && (!stack || !one.stack || one.stack === stack);
  return list ? resources.map((one) => (isTeams(one) ? { ...one, teamList: list } : one)) : resources;
}
