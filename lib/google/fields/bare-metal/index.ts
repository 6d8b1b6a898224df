import { bareMetalApiRows } from "../api-only";
import type { Table } from "../row";
import { autoscalingRows } from "./autoscaling";
import { companionRows, headerRows } from "./beside";
import { clusterRows, objectRows } from "./cluster";
import { networkRows } from "./network";
import { nodePoolRows, nodeRows } from "./nodes";
import { securityRows } from "./security";

const clusterFile = { ...objectRows, ...clusterRows, ...networkRows, ...nodeRows, ...securityRows, ...autoscalingRows };

/** There is a table for each kind of resource, and one for each document that stands beside a cluster. */
export const tables = {
  "bare-metal admin": () => ({ file: clusterFile, api: bareMetalApiRows.admin }),
  "bare-metal user": () => ({ file: clusterFile, api: bareMetalApiRows.user }),
  "bare-metal pool": () => ({ file: { ...objectRows, ...nodePoolRows }, api: bareMetalApiRows.pool }),
  header: () => ({ file: headerRows }),
  companion: () => ({ file: { ...objectRows, ...companionRows } }),
} satisfies Record<string, () => Table>;
