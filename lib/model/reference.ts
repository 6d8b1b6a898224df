/** This is a cloud resource as another one names it. A bare name leaves the other parts out. */
export interface Reference {
  readonly name: string;
  readonly project?: string;
  readonly location?: string;
  /** @internal Holds the kind of thing that a full path names, such as `memberships`. */
  readonly collection?: string;
  /** @internal The cluster's name is not known yet, so `name` is its name in the program. */
  readonly isNameUnknown?: true;
}

const FULL_PATH = /^(?:\/\/[a-z]+\.googleapis\.com\/)?projects\/([^/\s]+)\/locations\/([^/\s]+)\/(\w+)\/([^/\s]+)$/;

export function parseReference(text: string): Reference | undefined {
  if (!text.includes("/")) return { name: text };
  const [, project, location, collection, name] = FULL_PATH.exec(text) ?? [];
  return name === undefined ? undefined : { name, project, location, collection };
}

/** A project goes by its ID or its number, and nothing in a declaration says which number belongs to which ID. */
export function isProjectNumber(project: string): boolean {
  return /^\d+$/.test(project);
}

export function formatReference({ name, project, location, collection }: Reference): string {
  return project && location && collection ? `projects/${project}/locations/${location}/${collection}/${name}` : name;
}

/** Tells whether two references certainly name different resources. */
export function nameDifferentResources(a: Reference, b: Reference): boolean {
  if (a.isNameUnknown || b.isNameUnknown) return false;
  const areComparable = a.project && b.project && isProjectNumber(a.project) === isProjectNumber(b.project);
  return a.name !== b.name || (Boolean(areComparable) && a.project !== b.project);
}
