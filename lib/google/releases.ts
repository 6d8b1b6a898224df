import type { Minor } from "./version";

export interface Release {
  readonly minor: Minor;
  /** Holds the first release of the minor on VMware. Bare metal differs by a few days at most. */
  readonly released: string;
  /** Holds the last day of support. It is left out while it still depends on a release that has not shipped. */
  readonly supportedUntil?: string;
}

/**
 * A minor is supported until the later of 12 months after its release and the release of the third minor after it.
 * The dates up to 1.14, and of 1.32 and 1.33, are published; the others follow from that policy.
 */
export const releases: { readonly asOf: string; readonly sources: string[]; readonly rows: Release[] } = {
  asOf: "2026-11-16",
  sources: [
    "https://docs.cloud.google.com/kubernetes-engine/distributed-cloud/bare-metal/docs/getting-support",
    "https://docs.cloud.google.com/kubernetes-engine/distributed-cloud/bare-metal/docs/version-history",
    "https://docs.cloud.google.com/kubernetes-engine/distributed-cloud/vmware/docs/version-history",
  ],
  rows: [
    { minor: "1.12", released: "2022-07-07", supportedUntil: "2023-03-29" },
    { minor: "1.13", released: "2022-09-29", supportedUntil: "2023-08-17" },
    { minor: "1.14", released: "2022-12-21", supportedUntil: "2023-12-21" },
    { minor: "1.15", released: "2023-05-02", supportedUntil: "2024-05-02" },
    { minor: "1.16", released: "2023-08-23", supportedUntil: "2024-08-29" },
    { minor: "1.28", released: "2023-12-18", supportedUntil: "2024-12-18" },
    { minor: "1.29", released: "2024-04-29", supportedUntil: "2025-05-06" },
    { minor: "1.30", released: "2024-08-29", supportedUntil: "2025-09-02" },
    { minor: "1.31", released: "2024-12-18", supportedUntil: "2025-12-18" },
    { minor: "1.32", released: "2025-05-06", supportedUntil: "2026-05-06" },
    { minor: "1.33", released: "2025-09-02", supportedUntil: "2026-09-02" },
    { minor: "1.34", released: "2025-12-11" },
    { minor: "1.35", released: "2026-05-06" },
    { minor: "1.36", released: "2026-08-25" },
  ],
};
