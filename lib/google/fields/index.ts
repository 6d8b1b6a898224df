import { bareMetalApiRows, vmwareApiRows } from "./api";
import { autoscalingRows } from "./bare-metal/autoscaling";
import { companionRows, headerRows } from "./bare-metal/beside";
import * as bareMetal from "./bare-metal/cluster";
import * as bareMetalNetwork from "./bare-metal/network";
import * as bareMetalNodes from "./bare-metal/nodes";
import { securityRows } from "./bare-metal/security";
import type { Rows } from "./row";
import { authenticationRows } from "./vmware/authentication";
import { cloudServiceRows } from "./vmware/cloud-services";
import { clusterRows } from "./vmware/cluster";
import { loadBalancerRows } from "./vmware/load-balancer";
import { ipBlockFileRows, networkRows } from "./vmware/network";
import { controlPlaneRows, nodePoolRows } from "./vmware/nodes";
import type { FileKind } from "./vmware/shared";
import { vcenterRows } from "./vmware/vcenter";

export interface Table {
  readonly file: Rows;
  /** These rows add to those that the file's rows give the API, or take the place of their types. */
  readonly api?: Rows;
}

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

const bmctl = (kind: FileKind): Table => ({
  file: {
    ...bareMetal.objectRows,
    ...bareMetal.clusterRows,
    ...bareMetalNetwork.networkRows,
    ...bareMetalNodes.nodeRows,
    ...securityRows,
    ...autoscalingRows,
  },
  api: bareMetalApiRows[kind],
});

/** There is a table for each kind of resource, and one for each document that stands beside a cluster. */
export const tables = {
  "vmware admin": () => gkectl("admin"),
  "vmware user": () => gkectl("user"),
  "vmware pool": () => ({ file: nodePoolRows, api: vmwareApiRows.pool }),
  "bare-metal admin": () => bmctl("admin"),
  "bare-metal user": () => bmctl("user"),
  "bare-metal pool": () => ({
    file: { ...bareMetal.objectRows, ...bareMetalNodes.nodePoolRows },
    api: bareMetalApiRows.pool,
  }),
  "IP block file": () => ({ file: ipBlockFileRows }),
  header: () => ({ file: headerRows }),
  companion: () => ({ file: { ...bareMetal.objectRows, ...companionRows } }),
} satisfies Record<string, () => Table>;
