import { docs, pages } from "../../lib/google/sources";
import type { Field } from "../../lib/model/field";
import { option } from "../../lib/rule/options";
import { defineRule, type Report } from "../../lib/rule/rule";
import { byDefault } from "../shared/phrases";
import { boundsOf } from "../shared/sorted-fields";

/** These are the lowest values that any of Google's pages gives. */
const CONTROL_PLANE_MINIMUM = { user: { cpus: 3, memoryMb: 5120 }, admin: { cpus: 2, memoryMb: 4096 } };

/** No source gives a minimum this low. Under it no node boots, and the number is probably meant in GiB. */
const LEAST_WORKER_MEMORY_MB = 1024;

export default defineRule({
  id: "machine-size",
  summary: "VMware machines are no smaller than the platform, or the config, allows.",
  finds: [
    "A user control plane under 3 vCPUs or 5120 MiB, or an admin control plane under 2 vCPUs or 4096 MiB.",
    "A boot disk under 40 GiB.",
    "Memory that is not divisible by 4.",
    "Workers under 1024 MiB, or under `minCpus` or `minMemoryMb`, where those are set.",
  ],
  why: "Smaller machines cannot hold the system's own workloads. Google's pages give several minimums, and this rule takes the lowest.",
  fix: "Raise it to the minimum or more.",
  level: "mandatory",
  severity: "medium",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [docs.vmware("how-to/cpu-ram-storage"), pages.vmwareUserConfig],
  options: {
    minCpus: option("The fewest vCPUs for a worker.", (z) => z.int().min(0)),
    minMemoryMb: option("The least memory for a worker, in MiB.", (z) => z.int().min(0)),
  },
  example: {
    fails: { vmwareNodePool: { "config.bootDiskSizeGb": 20 } },
    passes: { vmwareNodePool: { "config.bootDiskSizeGb": 40 } },
  },

  cluster({ kind, controlPlane: { cpus, memoryMb } }, { report }) {
    checkCpus(cpus, CONTROL_PLANE_MINIMUM[kind].cpus, report);
    checkMemory(memoryMb, CONTROL_PLANE_MINIMUM[kind].memoryMb, report);
  },

  pool(pool, { report, options }) {
    const { cpus, memoryMb, bootDiskGb } = pool;
    if (options.minCpus !== undefined) checkCpus(cpus, options.minCpus, report);
    checkMemory(memoryMb, Math.max(options.minMemoryMb ?? 0, LEAST_WORKER_MEMORY_MB), report);
    checkMinimum(bootDiskGb, boundsOf(bootDiskGb).min, "GiB of boot disk", report);
  },
});

function checkMinimum(field: Field<number>, minimum: number, unit: string, report: Report): void {
  const amount = field.known;
  if (amount !== undefined && amount < minimum) {
    report(field, `${amount} ${unit}${byDefault(field)} is under the minimum of ${minimum}`, {
      extent: { of: "size", amount: minimum - amount },
    });
  }
}

function checkCpus(field: Field<number>, minimum: number, report: Report): void {
  checkMinimum(field, minimum, field.known === 1 ? "vCPU" : "vCPUs", report);
}

function checkMemory(field: Field<number>, minimum: number, report: Report): void {
  const mb = field.known;
  checkMinimum(field, minimum, "MiB of memory", report);
  if (mb !== undefined && mb >= minimum && mb % 4 !== 0) {
    report(field, `${mb} MiB of memory is not divisible by 4`, {
      fix: `Use ${Math.ceil(mb / 4) * 4}.`,
      edits: [{ field, value: Math.ceil(mb / 4) * 4 }],
    });
  }
}
