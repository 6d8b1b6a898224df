import type { FieldNode } from "../google/field-table";
import { resourceType, tableOf } from "../model/resource-types";
import { camelCase } from "../util/words";

/** Splits a path as a report prints it, such as `a.b[0]["c.d"]`, or with dots alone, such as `a.b.0`. */
export function stepsOf(path: string): (string | number)[] {
  return [...path.matchAll(/\["(.*?)"\]|[^.[\]]+/g)].map(
    ([step, quoted]) => quoted ?? (/^\d+$/.test(step) ? Number(step) : step),
  );
}

/** Gives a path's steps as pulumi-gcp spells them. A report on Terraform has underscores, and an index on a single block. */
export function stepsIn(token: string, path: string): (string | number)[] {
  const type = resourceType(token);
  let node: FieldNode | undefined = type && tableOf(type).api.top;
  return stepsOf(path).flatMap((step) => {
    if (typeof step === "number") return step === 0 && node?.type.kind === "section" ? [] : step;
    node = node?.children.get(camelCase(step));
    return node?.key ?? step;
  });
}
