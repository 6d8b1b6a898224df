import type { Resource } from "../model/resource";
import { objectAt, textAt } from "../util/objects";
import type { BmctlObjects } from "./bmctl/objects";

/** Holds what one file declares. */
export interface Input {
  /** Holds its gkeonprem resources. */
  readonly resources: Resource[];
  /** Holds what the file shows to exist but does not hold, and so goes unchecked. */
  readonly notes: string[];
  /** @internal Its notes tell of resources that it does not hold, or that cannot be read. */
  readonly isPartial?: boolean;
  /** Holds the Pulumi stacks that it holds the whole of, each as the start of its URNs. */
  readonly stacks?: readonly string[];
  /** @internal Holds the API's collections that it lists the whole of, each as the start of its ids. */
  readonly collections?: readonly string[];
  /** @internal Holds what joins the pools of one bmctl file to the clusters of another. */
  readonly bmctl?: BmctlObjects;
  /** @internal Says of each document that looks like a cluster or a part of one why it was not read. */
  readonly unread?: readonly string[];
  /** Says why the file cannot pass, whatever is found in what it lists. */
  readonly failure?: string;
}

export function joinInputs(inputs: readonly Input[]): Input {
  return {
    resources: inputs.flatMap(({ resources }) => resources),
    notes: inputs.flatMap(({ notes }) => notes),
    stacks: inputs.flatMap(({ stacks = [] }) => stacks),
    collections: inputs.flatMap(({ collections = [] }) => collections),
    isPartial: inputs.some(({ isPartial }) => isPartial),
    failure: inputs.find(({ failure }) => failure)?.failure,
  };
}

const CLOUD_ID = /^projects\/([^/]+)\/locations\/([^/]+)\//;

/** Says where a resource's id places it, or else the project that its outputs or its provider give, and its fleet membership. */
export function cloudOf(id: unknown, otherProject?: unknown, fleets?: unknown): Resource["cloud"] {
  const [, project = textAt(otherProject) || undefined, location] = CLOUD_ID.exec(textAt(id) ?? "") ?? [];
  const membership = /memberships\/([^/]+)$/.exec(textAt(objectAt([fleets].flat()[0]).membership) ?? "")?.[1];
  return (project ?? membership) === undefined ? undefined : { project, location, ...(membership && { membership }) };
}
