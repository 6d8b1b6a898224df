import { vmwareApiRows } from "../api-only";
import type { Table } from "../row";
import { authenticationRows } from "./authentication";
import { cloudServiceRows } from "./cloud-services";
import { clusterRows } from "./cluster";
import { loadBalancerRows } from "./load-balancer";
import { ipBlockFileRows, networkRows } from "./network";
import { controlPlaneRows, nodePoolRows } from "./nodes";
import type { FileKind } from "./shared";
import { vcenterRows } from "./vcenter";

const gkectl = (kind: FileKind): Table => ({
  file: {
    ...clusterRows(kind),
    ...vcenterRows(kind),
    ...networkRows(kind),
    ...loadBalancerRows(kind),
    ...controlPlaneRows(kind),
    ...cloudServiceRows(kind),
    ...(kind === "user" && authenticationRows),
  },
  api: vmwareApiRows[kind],
});

/** There is a table for each kind of resource, and one for the file that stands beside a cluster's. */
export const tables = {
  "vmware admin": () => gkectl("admin"),
  "vmware user": () => gkectl("user"),
  "vmware pool": () => ({ file: nodePoolRows, api: vmwareApiRows.pool }),
  "IP block file": () => ({ file: ipBlockFileRows }),
} satisfies Record<string, () => Table>;
