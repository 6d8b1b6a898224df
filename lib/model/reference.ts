/** A cloud resource as another one names it. A bare name leaves the other parts out. */
export interface Reference {
  readonly name: string;
  readonly project?: string;
  readonly location?: string;
  /** The kind of thing that a full path names, such as `memberships`. */
  readonly collection?: string;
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
