import { NOT_GIVEN, type Limit } from "../row";

/** A preview works only with its annotation. Without `version`, Google has named no release that drops the need. */
export function needsAnnotation(name: string, version?: string): Limit {
  const annotation = `preview.baremetal.cluster.gke.io/${name}`;
  const when = { [`annotation ${annotation}`]: NOT_GIVEN };
  const fault = `this preview is turned on by the annotation ${annotation}`;
  return version ? { when: { ...when, version }, fault } : { when, fault, doubt: "a later release may not need it" };
}
