import type { Resource } from "../../model/resource";
import { listAt, objectAt, type Props } from "../../util/objects";
import { asRunning, type Running } from "./outputs";
import { pulumiProps } from "./values";

/** This is a resource as a stack's state holds it, with what the state says of its next change. */
export interface StateRecord {
  /** Its props are those that the program gave it. */
  readonly resource: Resource;
  /** Gives it as it runs, but for the fields whose changes the program ignores. */
  readonly running: (ignored?: readonly string[]) => Running;
  /** Pulumi would drop it from the state, and leave it running. */
  readonly isRetained: boolean;
  readonly isTainted?: boolean;
}

export function recordOf(state: Props, resource: Resource | undefined, isPending = false): StateRecord | undefined {
  if (!resource) return undefined;
  // Pulumi stores the inputs of an update that failed, although the cluster may never have taken them.
  const hasFailed = isPending || listAt(state.initErrors).length > 0;
  const own = hasFailed ? { ...resource, changeDoubt: "its last update did not finish" } : resource;
  return {
    resource: own,
    running: (ignored = listAt(state.ignoreChanges).map(String)) => asRunning(own, pulumiProps(state.outputs), ignored),
    isRetained: state.retainOnDelete === true || objectAt(state.inputs).deletionPolicy === "ABANDON",
    isTainted: state.taint === true,
  };
}

export function asLeaving({ resource, isRetained }: StateRecord, doubt?: string): Resource {
  return { ...resource, fate: isRetained ? "forgotten" : "destroyed", changeDoubt: doubt ?? resource.changeDoubt };
}

export function asUpdated(
  resource: Resource,
  { resource: old, running }: StateRecord,
  ignored?: readonly string[],
): Resource {
  return { ...resource, fate: "updated", previous: running(ignored).resource.props, changeDoubt: old.changeDoubt };
}

/** A retained resource runs on beside its replacement, so it stays in sight as one of its own. */
export function asReplaced(resource: Resource, record: StateRecord, replacedBy: readonly string[]): Resource[] {
  return record.isRetained
    ? [asLeaving(record), { ...resource, fate: "created", replacedBy }]
    : [{ ...asUpdated(resource, record), fate: "replaced", replacedBy }];
}
