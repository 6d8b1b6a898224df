import type { Resource } from "../model/resource";
import { resourceTypes } from "../model/resource-types";
import type { FileSampleName, SampleName, Scenario } from "../rule/example";
import { isObject, listAt, textAt, type Props } from "../util/objects";
import { fileSamples, readFileSample } from "./file-samples";
import { samples } from "./samples";
import { stepsIn, stepsOf } from "./spelling";

const SAMPLE_NAMES = Object.keys(samples) as SampleName[];

/** Gives a sample's props with changes. A key is a dotted path, and `undefined` removes the field. */
export function sample(name: SampleName, changes: Props = {}): Props {
  return withChanges(samples[name], changes, (path) => stepsIn(typeOf(name), path));
}

export function withChanges(original: Props, changes: Props, split = stepsOf): Props {
  return Object.entries(changes).reduce(
    (props, [path, value]) => withValue(props, split(path).map(String), value) as Props,
    original,
  );
}

function withValue(container: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  if (Array.isArray(container) || (container === undefined && /^\d+$/.test(key))) {
    const items = listAt(container);
    return Object.assign([...items], { [key]: withValue(items[Number(key)], rest, value) });
  }
  const { [key]: old, ...others } = isObject(container) ? container : {};
  const changed = withValue(old, rest, value);
  return changed === undefined ? others : { ...(isObject(container) && container), [key]: changed };
}

/** Gives the pulumi-gcp type token of a sample. */
export function typeOf(name: SampleName): string {
  const type = resourceTypes.find(({ token }) => token.toLowerCase().endsWith(`:${name.toLowerCase()}`));
  return type?.token ?? name;
}

/** Gives a scenario's resources, parents first, as they would stand in a stack named `test`. */
export function resourcesOf(scenario: Scenario): Resource[] {
  const taken = new Set<string>();
  const declared = SAMPLE_NAMES.flatMap((kind) =>
    [scenario[kind] ?? []].flat().map((changes, index) => {
      const [type, props] = [typeOf(kind), sample(kind, changes)];
      const wanted = textAt(props.name) ?? kind;
      const name = taken.has(wanted) ? `${wanted}-${index + 1}` : wanted;
      taken.add(name);
      return { id: `urn:pulumi:test::fleet::${type}::${name}`, type, name, stack: "test", props };
    }),
  );
  const inFiles = (Object.keys(fileSamples) as FileSampleName[]).flatMap((kind) =>
    [scenario[kind] ?? []].flat().flatMap((changes, index) =>
      readFileSample(withChanges(fileSamples[kind], changes)).map((one) => ({
        ...one,
        file: `${kind}-${index + 1}.yaml`,
      })),
    ),
  );
  return [...declared, ...inFiles];
}
