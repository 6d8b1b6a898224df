import { hasGeneratedName } from "../../lib/model/naming";
import type { Model } from "../../lib/model/read";

/** A name that is not in the user's source cannot be edited there. */
export function nameFix(resource: Model, forWrittenName: string): string {
  return hasGeneratedName(resource)
    ? `Pulumi generated this name: set \`${resource.name.path}\` yourself.`
    : forWrittenName;
}
