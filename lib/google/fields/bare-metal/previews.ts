import type { Range } from "../../condition";
import type { Limit } from "../row";

/** A preview works only with its annotation. Without `versions`, Google has named no release that drops the need. */
export function needsAnnotation(name: string, versions?: Range): Limit {
  const annotation = `preview.baremetal.cluster.gke.io/${name}`;
  return {
    when: (it) => (!versions || it.isOn(versions)) && it.lacksAnnotation(annotation),
    fault: `this preview is turned on by the annotation ${annotation}`,
    doubt: versions ? undefined : "a later release may not need it",
  };
}
