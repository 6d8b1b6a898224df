import { teamListIn } from "../inputs/pulumi/values";
import { decodeText } from "../io/files";
import { about } from "../io/input-error";
import { parseYaml } from "../io/yaml";
import type { Resource, TeamList } from "../model/resource";
import { isObject, objectAt } from "../util/objects";
import type { InputFiles } from "./input-files";
import type { CheckFilesOptions } from "./options";

/** Reads a list of a team's waivers, or a Pulumi stack's config file that holds one. */
export function readTeamList(files: InputFiles, given: CheckFilesOptions["teamWaivers"]): TeamList | undefined {
  if (typeof given !== "string") return given && { written: given };
  const bytes = files.read(given);
  const documents = about(given, () => parseYaml(decodeText(bytes))).filter((one) => one !== null && one !== undefined);
  const [first] = documents;
  if (isObject(first) && "config" in first) return teamListIn(objectAt(first.config));
  return { written: documents.every(Array.isArray) ? documents.flat() : first };
}

/** A preview keeps the list of its own stack, so that its verdict is the pack's. */
export function withTeamList(resources: readonly Resource[], teamList: TeamList | undefined): readonly Resource[] {
  return teamList ? resources.map((one) => (one.teamList ? one : { ...one, teamList })) : resources;
}
