import type { Field } from "../../model/field";
import type { Location } from "../../rule/finding";

export type TerraformLocator = (field: Field<unknown>) => Location | undefined;

/** Finds the fields of plans and states in their `.tf` source. */
export function terraformLocator(
  _where: { readonly cwd: string; readonly source: string | undefined },
  _fields: readonly Field<unknown>[],
): Promise<TerraformLocator | undefined> {
  return Promise.resolve(undefined);
}
