import type { Resource } from "../../model/resource";
import { isGkeonpremType } from "../../model/resource-types";
import { InputError } from "../../io/json";
import { groupBy, listAt, objectAt, textAt, type Props } from "../../util/objects";
import { count } from "../../util/words";
import type { Input } from "../input";
import { pulumiProps, pulumiResource } from "./values";

/** `pulumi stack export`. */
export function readStackExport(file: Props): Input {
  const states = listAt(objectAt(file.deployment).resources).map(objectAt);
  const read = stateReader(states);
  return { resources: states.flatMap((state) => (state.delete ? [] : (read(state) ?? []))), notes: [] };
}

const KEEPING = ["replace", "create-replacement", "import-replacement", "update", "create", "import", "same"];

/** `pulumi preview --json`. */
export function readPreview(file: Props): Input {
  if (listAt(file.diagnostics).some((diagnostic) => objectAt(diagnostic).severity === "error")) {
    throw new InputError("is a preview that failed, so it may not list every resource; fix its errors first");
  }
  const steps = listAt(file.steps).map(objectAt);
  const read = stateReader(
    steps.map(({ newState }) => objectAt(newState)),
    objectAt(file.config),
  );
  // A replacement takes up to three steps of one URN.
  const resources = [...groupBy(steps, ({ urn }) => urn).values()].flatMap((ofUrn): Resource | [] => {
    const step = KEEPING.map((op) => ofUrn.find((one) => one.op === op)).find((one) => one !== undefined);
    const resource = read(objectAt(step ? step.newState : ofUrn.find(({ op }) => op === "delete")?.oldState));
    if (!resource) return [];
    if (!step) return { ...resource, deleted: true };
    const replaces = textAt(step.op)?.includes("replace");
    if (!replaces && step.op !== "update") return resource;
    const reasons = ofUrn.flatMap(({ replaceReasons }) => listAt(replaceReasons).map(String));
    return {
      ...resource,
      previous: pulumiProps(objectAt(step.oldState).inputs),
      replacedBy: replaces ? [...new Set(reasons)] : undefined,
    };
  });

  const unlisted = Number(objectAt(file.changeSummary).same) - steps.filter(({ op }) => op === "same").length;
  const note = `counts ${count(unlisted, "unchanged resource")} that it does not list, and which went unchecked; preview with --show-sames`;
  return { resources, notes: unlisted > 0 ? [note] : [] };
}

const DEFAULT_PROVIDER = /::pulumi:providers:([\w-]+)::default(?:_\w+)?$/;

/** Reads the states that declare a gkeonprem resource. One that is only looked up, with `get`, is another stack's. */
function stateReader(all: readonly Props[], config: Props = {}): (state: Props) => Resource | undefined {
  const inputsByUrn = new Map(all.map(({ urn, inputs }) => [urn, inputs]));
  return ({ urn, type, inputs, provider, external }) => {
    if (typeof urn !== "string" || typeof type !== "string" || !isGkeonpremType(type) || external) return undefined;
    const providerUrn = textAt(provider)?.replace(/::[^:]*$/, "") ?? "";
    // A preview lists no default provider, but does list the stack's config, from which that is made.
    const pkg = DEFAULT_PROVIDER.exec(providerUrn)?.[1];
    return pulumiResource(
      urn,
      type,
      inputs,
      inputsByUrn.get(providerUrn) ?? (pkg && { project: config[`${pkg}:project`] }),
    );
  };
}
