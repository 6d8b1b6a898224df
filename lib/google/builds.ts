import { docs } from "./sources";
import type { Minor } from "./version";

/** For each minor from 1.28, this lists every released patch with its build, as `PATCH-gke.BUILD`, oldest first. */
type Builds = Readonly<Record<Minor, readonly string[]>>;

export const builds: Readonly<Record<"vmware" | "bare-metal", { readonly source: string; readonly rows: Builds }>> = {
  vmware: { source: docs.vmware("version-history"), rows: {} },
  "bare-metal": { source: docs.bareMetal("version-history"), rows: {} },
};
