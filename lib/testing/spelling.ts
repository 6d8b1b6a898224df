import { resourceType } from "../model/resource-types";
import { blockIn, isBlockList, shapeAt, shapeOfType, type Shape } from "../model/shape";
import { camelCase } from "../util/words";

/** Splits a path as a report prints it, such as `a.b[0]["c.d"]`, or with dots alone, such as `a.b.0`. */
export function stepsOf(path: string): (string | number)[] {
  return [...path.matchAll(/\["(.*?)"\]|[^.[\]]+/g)].map(
    ([step, quoted]) => quoted ?? (/^\d+$/.test(step) ? Number(step) : step),
  );
}

/** Gives a path's steps as pulumi-gcp spells them. Terraform has underscores, and gives a single block an index. */
export function stepsIn(token: string, path: string): (string | number)[] {
  const type = resourceType(token);
  let shape: Shape | undefined = type && shapeOfType(type);
  return stepsOf(path).flatMap((step) => {
    const block = blockIn(shape);
    if (step === 0 && block && !isBlockList(shape)) return [];
    const key = typeof step === "string" && block && Object.hasOwn(block, camelCase(step)) ? camelCase(step) : step;
    shape &&= shapeAt(shape, [key]);
    return key;
  });
}
