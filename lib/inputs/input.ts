import type { Resource } from "../model/resource";

/** What one file declares. */
export interface Input {
  /** Its gkeonprem resources. */
  readonly resources: Resource[];
  /** What the file shows to exist but does not hold, and so goes unchecked. */
  readonly notes: string[];
}
