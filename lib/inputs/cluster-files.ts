import { decodeText } from "../io/files";
import { about, InputError } from "../io/input-error";
import { parseYaml } from "../io/yaml";
import { UNKNOWN } from "../model/resource";
import { quote } from "../util/printable";
import { companionsAmong, objectsIn, readBmctl, type Companions } from "./bmctl/objects";
import { Cursor } from "./cursor";
import { readGkectl } from "./gkectl/cluster";
import type { OpenBlockFile } from "./gkectl/network";
import type { Input } from "./input";
import { TEMPLATE } from "./signs";
import { whyUnreadDocument } from "./unread-documents";

/** Says where a file stands among others. */
export interface Surroundings {
  readonly file?: string;
  /** Gives the bytes of an IP block file by the path that a gkectl file has for it. */
  readonly open?: (path: string) => { file: string; bytes: Buffer; isElsewhere: boolean } | undefined;
  /** Holds the objects that configure bmctl clusters from files of their own. */
  readonly strays?: Companions;
}

const NEIGHBOURS = ["CredentialFile", "VSphereInfraConfig"];

export function yamlDocuments(text: string, file: string | undefined): Cursor[] {
  try {
    return parseYaml(text).map((value, index) => Cursor.top(value, { document: { file, text, index }, keys: [] }));
  } catch (error) {
    if (!(error instanceof InputError) || !TEMPLATE.test(text)) throw error;
    throw new InputError(`${error.message}, and looks like a template; check the rendered file`);
  }
}

/** Reads the documents of a bmctl or gkectl file, or of a `kubectl` listing. It gives undefined for any other. */
export function readClusterFiles(documents: readonly Cursor[], { open, strays }: Surroundings): Input | undefined {
  if (documents.some((one) => one.at("admincluster").isGiven || one.at("usercluster").isGiven))
    throw new InputError(
      "is in gkectl's v0 format, which Google dropped in 1.7; convert it with `gkectl create-config`",
    );

  const notes: string[] = [];
  const openBlockFile: OpenBlockFile = (path) => {
    if (path.text === undefined) return path;
    const found = open?.(path.text);
    if (!found)
      notes.push(`names the IP block file ${quote(path.text)}, which was not found, so its addresses went unchecked`);
    else if (found.isElsewhere) notes.push(`was read with ${found.file}, since ${quote(path.text)} is not there`);
    const top =
      found &&
      about(found.file, () => yamlDocuments(decodeText(found.bytes), found.file)).find(
        (one) => one.at("blocks").isGiven,
      );
    if (found && !top) notes.push(`names ${found.file} as an IP block file, but that has no blocks`);
    return top ?? path.as(UNKNOWN);
  };
  const objects = objectsIn(documents);
  const unread = [...new Set(objects.flatMap((object) => whyUnreadDocument(object) ?? []))];
  const bmctl = readBmctl(objects, strays);
  const resources = [
    ...bmctl.resources,
    ...documents
      .filter(
        (one) =>
          ["AdminCluster", "UserCluster"].includes(one.at("kind").text ?? "") &&
          !one.at("apiVersion").text?.includes("/"),
      )
      .flatMap((one) => readGkectl(one, openBlockFile)),
  ];
  if (resources.length > 0) return { resources, notes, bmctl, ...(unread.length > 0 && { unread }) };
  if (unread.length > 0) throw new InputError(unread.join(", and "));

  const isNeighbour = (one: Cursor): boolean =>
    NEIGHBOURS.includes(one.at("kind").text ?? "") ||
    ["blocks", "adminWorkstation", "vmnames"].some((key) => one.at(key).isGiven);
  if (documents.some(isNeighbour) || companionsAmong(objects).length > 0)
    return { resources, notes: ["declares no cluster, and counts only together with a cluster's file"] };
  return documents.some((one) => one.at("kind").value === "List") && objects.length === 0
    ? { resources, notes }
    : undefined;
}
