import assert from "node:assert/strict";
import { differencesOf, isWithin } from "../google/providers";
import { pathFault } from "../model/guards";
import { Sensitive, type Resource } from "../model/resource";
import { resourceType, tableOf } from "../model/resource-types";
import { nodesAt } from "../model/tree";
import type { SampleName, Scenario } from "../rule/example";
import { objectAt, type Props } from "../util/objects";
import { quote } from "../util/printable";
import { camelCase } from "../util/words";
import { samples } from "./samples";
import { typeOf } from "./scenario";
import { stepsIn, stepsOf } from "./spelling";

/** Holds what a state or a plan holds beside a resource's inputs. */
const OUTPUTS =
  /^(?:id|uid|etag|state|status|fleet|endpoint|reconciling|timeouts|localName|validationCheck|effectiveAnnotations|\w+Time|count|forEach|provider)$/;

/** One change of mode serves several types, by removing a block that only some have and setting its neighbour. */
function makesRoom(path: string, changes: Props): boolean {
  const parent = path.slice(0, path.lastIndexOf(".") + 1);
  const setsNeighbour = ([other, value]: [string, unknown]): boolean => value !== undefined && other.startsWith(parent);
  return (
    changes[path] === undefined &&
    parent !== "" &&
    !pathFault(stepsOf(path)) &&
    Object.entries(changes).some(setsNeighbour)
  );
}

/** A misspelt path changes nothing, so the case would test the valid sample. */
export function assertPathsExist(
  scenario: Scenario,
  plain: readonly Pick<Resource, "type" | "props" | "spelled">[] = [],
): void {
  for (const name of Object.keys(samples) as SampleName[]) {
    for (const changes of [scenario[name] ?? []].flat())
      for (const [path, value] of Object.entries(changes))
        if (!makesRoom(path, changes)) assertExists(typeOf(name), stepsIn(typeOf(name), path), value);
  }
  for (const { type, props, spelled } of plain) {
    if (!spelled)
      for (const [key, value] of Object.entries(props))
        if (value !== undefined && !OUTPUTS.test(camelCase(key))) assertExists(type, [key], value);
  }
}

function assertExists(token: string, keys: readonly (string | number)[], given: unknown): void {
  const type = resourceType(token);
  if (!type) return;
  const path = keys.flatMap((key) =>
    typeof key === "number" ? [] : type.provider === "terraform" ? camelCase(key) : key,
  );
  const { lacks, adds } = differencesOf(type.token);
  const bare = (paths: readonly string[]): string[] => paths.map((one) => one.replaceAll("[]", ""));
  if (isWithin(path.join("."), bare(adds))) return;
  const tops = [tableOf(type).api.top];
  const fault = isWithin(path.join("."), bare(lacks)) ? quote(path.join(".")) : pathFault(path, tops);
  assert(!fault, `The case proves nothing, since ${token} has no ${fault}`);
  const value = given instanceof Sensitive ? given.value : given;
  if (!nodesAt(tops, path)[0]?.children.size) return;
  if (Array.isArray(value)) value.forEach((item, index) => assertExists(token, [...keys, index], item));
  else
    for (const [key, item] of Object.entries(objectAt(value)))
      if (item !== undefined) assertExists(token, [...keys, key], item);
}
