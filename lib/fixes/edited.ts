import type { SourceLookup } from "../model/dialect";
import type { Field } from "../model/field";
import type { Resource } from "../model/resource";
import { objectAt, type Props } from "../util/objects";

/** This is a field with the value that it is to have, in the model's spelling. */
export interface FieldEdit {
  readonly field: Field<unknown>;
  readonly value: unknown;
}

type Key = string | number;

/** Gives the resource as it would be after those of the changes that are its own. */
export function edited(resource: Resource, changes: readonly FieldEdit[]): Resource {
  return changes.reduce(
    (soFar, change) =>
      change.field.resource === resource
        ? {
            ...soFar,
            props: withValue(soFar.props, change),
            ...(soFar.spelled && { spelled: respelled(soFar.spelled, change) }),
          }
        : soFar,
    resource,
  );
}

/** Gives a copy, which shares all that is not on the way to the field. */
export function withValue(props: Props, { field, value }: FieldEdit): Props {
  const put = (holder: unknown, [key, ...rest]: readonly Key[]): unknown => {
    if (key === undefined) return value;
    if (typeof key === "string") return { ...objectAt(holder), [key]: put(objectAt(holder)[key], rest) };
    const items: unknown[] = Array.isArray(holder) ? [...(holder as unknown[])] : [];
    items[key] = put(items[key], rest);
    return items;
  };
  return put(props, field.keysInProps) as Props;
}

function respelled(spelled: SourceLookup, { field, value }: FieldEdit): SourceLookup {
  const changed = field.keys.join();
  return (wanted) => {
    const original = spelled(wanted);
    if (wanted.join() !== changed) return original;
    const { path, spell, document, keys } = original;
    return { path, spell, document, keys, written: spell?.(value) ?? value };
  };
}
