import { manages } from "../model/cluster-facts";
import type { Model } from "../model/read";
import type { Reference } from "../model/reference";
import { leaves } from "../model/resource";
import { groupBy } from "../util/objects";
import { ownName } from "./cluster-name";
import { declarationOf, type Declaration } from "./identity";
import { changed } from "./replacements";

/** Tells whether only a dependency can tell which cluster it belongs to. */
export function needsWiring({ parent, resource }: Model): boolean {
  return parent.gap === "unknown" || parent.gap === "secret" || resource.wiredParent !== undefined;
}

/**
 * Follows each link whose value cannot be read to the cluster that it is made from. A link that depends on no cluster
 * of the right kind, or on several, stays unknown. The result has the same order.
 */
export function followWiring(declarations: readonly Declaration[]): readonly Declaration[] {
  const wired = declarations.filter(({ model }) => model.resource.wiredTo && needsWiring(model));
  if (wired.length === 0) return declarations;
  const staying = declarations.filter(({ model }) => !leaves(model.resource));
  const byId = groupBy(staying, ({ origin, model }) => `${origin}\n${model.resource.id}`);
  const linked = new Map<Declaration, Declaration>();

  // User clusters come first, since their pools take their project from them.
  for (const child of wired.toSorted((a, b) => Number(a.model.kind === "pool") - Number(b.model.kind === "pool"))) {
    const [only, rival] = [...new Set(child.model.resource.wiredTo)]
      .flatMap((id) => byId.get(`${child.origin}\n${id}`) ?? [])
      .filter(({ model }) => canBeParent(model, child.model));
    if (!only || rival || only.model.resource.conditional || child.model.resource.conditional) continue;
    const parent = { ...(linked.get(only) ?? only), isWiredTo: true };
    const { model } = changed(child, { wiredParent: referenceTo(parent, child.model) });
    linked.set(only, parent).set(child, { ...declarationOf(model), admin: { name: ownName(parent) } });
  }
  return declarations.map((one) => linked.get(one) ?? one);
}

function canBeParent(parent: Model, child: Model): boolean {
  return parent.platform === child.platform && (child.kind === "pool" ? parent.kind === "user" : manages(parent));
}

function referenceTo({ model: { resource, name: field }, identity }: Declaration, child: Model): Reference {
  const project = identity.projectId ?? identity.projectNumber;
  const known = field.sensitive ? undefined : identity.name;
  const place =
    child.kind === "pool"
      ? {
          location: identity.location,
          collection: child.platform === "vmware" ? "vmwareClusters" : "bareMetalClusters",
        }
      : { location: "global", collection: "memberships" };
  return { name: known ?? resource.name ?? resource.id, project, ...place, ...(!known && { isNameUnknown: true }) };
}
