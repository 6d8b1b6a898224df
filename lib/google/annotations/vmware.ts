import { pages } from "../sources";
import type { Annotations } from "./row";

/** A gkectl file has no annotations, and no guide switches a mode with those of the API. */
export const vmwareAnnotations: Annotations = {
  "features.onprem.cluster.gke.io/dpv2-migration": {
    about: "Keeps Calico for a rollback after the move to Dataplane V2.",
    source: pages.vmwareKnownIssues,
  },
};
