import { stackOf, type Resource } from "../../model/resource";
import { resourceType } from "../../model/resource-types";
import { groupBy, listAt, objectAt, once, textAt, type Props } from "../../util/objects";
import { count } from "../../util/words";
import { cloudOf, type Input } from "../input";
import { mayBeOurs, withObjectRead } from "../kubernetes";
import { withoutStoredFalse } from "../terraform/values";
import { asLeaving, asReplaced, asUpdated, recordOf, type StateRecord } from "./records";
import { linkDependencies, pulumiProps, pulumiResource, teamListIn } from "./values";

/** Reads what `pulumi stack export` prints. */
export function readStackExport(file: Props): Input {
  const states = listAt(objectAt(file.deployment).resources).map(objectAt);
  const read = stateReader(states);
  const resources = states.flatMap((state): Resource | [] => {
    const resource = recordOf(state, read(state))?.running([]).resource;
    // The old self of a replacement stays in the state until its deletion has gone through.
    return resource
      ? { ...resource, changeDoubt: undefined, isState: true, ...(state.delete === true && { fate: "destroyed" }) }
      : [];
  });
  return { resources: resources.flatMap(withObjectRead), notes: [], stacks: stacksOf(states) };
}

/** Gives what an export holds of each resource that the next change starts from. */
export function readRecords(file: Props): StateRecord[] {
  const { resources, pending_operations: operations } = objectAt(file.deployment);
  const states = listAt(resources).map(objectAt);
  const pending = new Set(listAt(operations).map((one) => objectAt(objectAt(one).resource).urn));
  const read = stateReader(states);
  return states.flatMap((state) =>
    // Both marks stand on the old self of a replacement that has not gone through.
    state.delete || state.pendingReplacement ? [] : (recordOf(state, read(state), pending.has(state.urn)) ?? []),
  );
}

/** Gives the names of the stacks that an export refers to, as its program wrote them. */
export function readStackReferences(file: Props): string[] {
  return listAt(objectAt(file.deployment).resources)
    .map(objectAt)
    .flatMap(({ type, inputs }) => (type === "pulumi:pulumi:StackReference" && textAt(objectAt(inputs).name)) || []);
}

function stacksOf(listed: readonly Props[]): string[] {
  return [...new Set(listed.flatMap(({ urn }) => stackOf(textAt(urn) ?? "") ?? []))];
}

const KEEPING = ["import-replacement", "replace", "create-replacement", "update", "create", "import", "same"];

/** Reads what `pulumi preview --json` prints. */
export function readPreview(file: Props): Input {
  const steps = listAt(file.steps).map(objectAt);
  const read = stateReader(
    steps.map(({ newState }) => objectAt(newState)),
    objectAt(file.config),
  );
  // A replacement takes up to three steps of one URN.
  const byUrn = [...groupBy(steps, ({ urn }) => urn).values()];
  const teamList = teamListIn(objectAt(file.config));
  const resources = byUrn
    .flatMap((ofUrn) => readSteps(ofUrn, read))
    .flatMap(withObjectRead)
    .map((resource) => (teamList ? { ...resource, teamList } : resource));

  // Under `--refresh`, the step that reads a resource stands for its staying the same too.
  const unchanged = byUrn.filter((ofUrn) => ofUrn.every(({ op }) => op === "same" || op === "refresh"));
  const unlisted = Number(objectAt(file.changeSummary).same) - unchanged.length;
  const note = `counts ${count(unlisted, "unchanged resource")} that it does not list, and which went unchecked; preview with --show-sames`;
  const notes = unlisted > 0 ? [note] : [];
  // A blocking policy fails a preview too, and `--json` does not say so.
  if (!listAt(file.diagnostics).some((diagnostic) => objectAt(diagnostic).severity === "error"))
    return { resources, notes, ...(unlisted > 0 ? { stacks: [], isPartial: true } : { stacks: stacksOf(steps) }) };
  const failure = "is a preview that failed, so it may not list every resource; fix its errors first";
  return { resources, notes: [...notes, "is a preview that failed, and only what it lists was checked"], failure };
}

function readSteps(steps: readonly Props[], read: (state: Props) => Resource | undefined): Resource[] {
  const step = [...KEEPING, "delete", "refresh"].map((op) => steps.find((one) => one.op === op)).find(Boolean);
  const oldState = objectAt(step?.oldState);
  const old = once(() => recordOf(oldState, read(oldState)));
  const leaving = (): Resource[] => [old() ?? []].flat().map((one) => asLeaving(one));
  if (!step || step.op === "delete") return leaving();
  const isUnchanged = step.op === "same" || step.op === "refresh";
  const resource = read({
    id: oldState.id,
    ...objectAt(step.newState),
    ...(!isUnchanged && step.op !== "update" && { id: undefined }),
  });
  if (!resource) return [];
  if (step.op === "create") return [{ ...resource, fate: "created" }];
  if (isUnchanged || step.op === "import") return [{ ...resource, fate: "kept" }];
  if (step.op === "import-replacement") return [...leaving(), { ...resource, fate: "kept" }];
  const record = old() ?? recordOf(oldState, { ...resource, props: pulumiProps(oldState.inputs) });
  if (!record) return [];
  if (step.op === "update")
    return [asUpdated(resource, record, listAt(objectAt(step.newState).ignoreChanges).map(String))];
  const replacedBy = [...new Set(steps.flatMap(({ replaceReasons }) => listAt(replaceReasons).map(String)))];
  return asReplaced(resource, record, replacedBy);
}

const DEFAULT_PROVIDER = /::pulumi:providers:([\w-]+)::default(?:_\w+)?$/;

/** Reads the states that declare a gkeonprem resource. One that is only looked up, with `get`, is another stack's. */
function stateReader(all: readonly Props[], config: Props = {}): (state: Props) => Resource | undefined {
  const inputsByUrn = new Map(all.map(({ urn, inputs }) => [urn, inputs]));
  return (state) => {
    const { urn, id, type, inputs, outputs, provider, external, custom, sourcePosition, propertyDependencies } = state;
    if (typeof urn !== "string" || typeof type !== "string" || !mayBeOurs(type) || external) return undefined;
    // A component only groups the resources that are listed beside it.
    if (custom === false && !resourceType(type) && !type.includes(":tf:")) return undefined;
    const providerUrn = textAt(provider)?.replace(/::[^:]*$/, "") ?? "";
    // A preview lists no default provider, but does list the stack's config, from which that is made.
    const pkg = DEFAULT_PROVIDER.exec(providerUrn)?.[1];
    const providerInputs = inputsByUrn.get(providerUrn) ?? (pkg && { project: config[`${pkg}:project`] });
    const { project, fleets, fleet } = objectAt(outputs);
    // A Terraform state that Pulumi Cloud keeps has attributes, which are both inputs and outputs.
    const attributes =
      type.startsWith("pulumi:terraform:") && withoutStoredFalse({ ...objectAt(outputs), ...objectAt(inputs) });
    return {
      ...pulumiResource(urn, type, attributes || inputs, providerInputs),
      wiredTo: linkDependencies(objectAt(propertyDependencies)),
      cloud: cloudOf(id, pulumiProps({ project }).project, fleets ?? fleet),
      sourcePosition: textAt(sourcePosition),
      protect: state.protect === true,
    };
  };
}
