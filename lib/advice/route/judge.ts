import upgradePath from "../../../policies/changes/upgrade-path";
import versionSkew from "../../../policies/versions/version-skew";
import { DIALECTS, type Dialect } from "../../model/dialect";
import { Field } from "../../model/field";
import type { Model } from "../../model/read";
import type { Context, Details } from "../../rule/rule";
import type { Version } from "../../versions/version";

// A route asks the rules themselves, about models that differ from the declared ones in their version alone.

export interface Objection extends Details {
  readonly message: string;
}

export function objections(run: (context: Context) => void): Objection[] {
  const found: Objection[] = [];
  run({ report: (_, message, details) => found.push({ ...details, message }), options: {}, now: new Date(0) });
  return found;
}

export function onVersion<T extends Model>(model: T, version: Version, dialect: Dialect = model.dialect): T {
  // An inventory entry may be stale, which would turn each refusal of a step into a doubt.
  const resource = { ...model.resource, fate: "updated" as const, entry: undefined };
  return { ...model, resource, dialect, version: new Field(model.version, "known", version) };
}

/** What `version-skew` says of a pool beside its cluster, or of a user cluster beside its admin cluster. */
export function skewOf(child: Model, own: Version, parent: Model, above: Version): Objection[] {
  if (parent.kind === "pool") return [];
  return objections((context) =>
    child.kind === "pool"
      ? versionSkew.poolOf?.(onVersion(child, own), onVersion(parent, above), context)
      : versionSkew.userOf?.(onVersion(child, own), onVersion(parent, above), context),
  );
}

/** What `upgrade-path` says of one step, made with Google's own tools or else through the provider. */
export function stepOf(model: Model, from: Version, to: Version, throughProvider = false): Objection[] {
  const dialect = throughProvider ? DIALECTS.terraform : { ...model.dialect, throughProvider };
  const [before, after] = [onVersion(model, from, dialect), onVersion(model, to, dialect)];
  return objections((context) => upgradePath.change?.(after, before, context));
}

export function blocks(found: readonly Objection[]): boolean {
  return found.some(({ doubtful }) => !doubtful);
}
