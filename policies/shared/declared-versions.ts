import type { Field } from "../../lib/model/field";
import type { Model } from "../../lib/model/read";
import type { Version } from "../../lib/google/version";

/** Gives every field of a resource that holds a platform version. */
export function declaredVersions(resource: Model): Field<Version>[] {
  return resource.kind === "pool" ? [resource.version] : [resource.version, resource.requiredPlatformVersion];
}
