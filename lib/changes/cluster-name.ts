import { isProjectNumber } from "../model/reference";
import type { Platform } from "../model/resource-types";
import type { Declaration } from "./identity";

/** This is a cluster's cloud name, with as much of its place as a declaration gives. */
export interface ClusterName {
  readonly platform: Platform;
  readonly name: string;
  readonly projectId: string | undefined;
  readonly projectNumber: string | undefined;
  readonly location: string | undefined;
  /** It is set where the cloud name is not known yet. Only a dependency can then lead to the cluster. */
  readonly declaredAt?: string;
}

/** This is a user cluster's admin cluster, where its membership does not name that. */
export interface AdminLink {
  /** It is undefined where there are several to choose from. */
  readonly name: ClusterName | undefined;
  /** Holds the only admin cluster in sight or in the nearest folder, if nothing but that speaks for it. */
  readonly assumed?: Declaration;
}

/** Tells whether a part of its place is unknown, rather than merely left to a default. A link is never guessed. */
function hasUnknownPlace({ model: { project, location }, identity }: Declaration): boolean {
  const hasProject = identity.projectId !== undefined || identity.projectNumber !== undefined;
  return (project.gap !== undefined && !hasProject) || (location.gap !== undefined && identity.location === undefined);
}

/** Gives the name by which others refer to a cluster. */
export function ownName(member: Declaration): ClusterName | undefined {
  const { platform, resource } = member.model;
  const { name, projectId, projectNumber, location } = member.identity;
  const place = { platform, projectId, projectNumber: projectId === undefined ? projectNumber : undefined, location };
  if (name !== undefined && !resource.conditional && !hasUnknownPlace(member)) return { ...place, name };
  const declaredAt = `${member.origin}\n${resource.id}`;
  return member.isWiredTo ? { ...place, name: name ?? resource.name ?? resource.id, declaredAt } : undefined;
}

/** Gives the name of a pool's cluster, or of a user cluster's admin cluster. */
export function parentName(member: Declaration): ClusterName | undefined {
  const { platform, kind, parent, resource } = member.model;
  const { projectId, projectNumber, location } = member.identity;
  const reference = parent.peek;
  if (member.admin) return member.admin.name;
  if (!reference || resource.conditional || (reference.project === undefined && hasUnknownPlace(member)))
    return undefined;
  // Google puts a resource in its parent's project, so its own project completes a reference that has no ID.
  const namesId = reference.project !== undefined && !isProjectNumber(reference.project);
  return {
    platform,
    name: reference.name,
    projectId: namesId ? reference.project : projectId,
    projectNumber: namesId || (kind === "pool" && projectId !== undefined) ? undefined : projectNumber,
    location:
      kind === "pool"
        ? (reference.location ?? location)
        : reference.location === "global"
          ? undefined
          : reference.location,
  };
}
