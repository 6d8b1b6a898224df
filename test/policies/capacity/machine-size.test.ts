import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { cannotCheck, fails, inTerraform, passes } from "../builders";

const CPUS = "controlPlaneNode.cpus";
const MEMORY = "controlPlaneNode.memory";
const MINIMUMS = [
  ["vmwareAdminCluster", 2, 4096],
  ["vmwareCluster", 3, 5120],
] as const;
const pool = (key: string, value: unknown, options?: Props): Input => ({
  vmwareNodePool: { [`config.${key}`]: value },
  options,
});

testRule(
  "machine-size",
  {
    valid: [
      ...MINIMUMS.flatMap(([kind, cpus, memory]) => [
        passes(`the minimum on a ${kind}`, { [kind]: { [CPUS]: cpus, [MEMORY]: memory } }),
        passes(`the defaults on a ${kind}`, { [kind]: { controlPlaneNode: undefined } }),
        passes(`8196 MiB on a ${kind}`, { [kind]: { [MEMORY]: 8196 } }),
        passes(`a ${kind} under the workers' options`, { [kind]: {}, options: { minCpus: 64, minMemoryMb: 65536 } }),
        cannotCheck(`unknown CPUs on a ${kind}`, { [kind]: { [CPUS]: unknown } }),
      ]),
      ...[40, 0, undefined].map((size) => passes(`a boot disk of ${size}`, pool("bootDiskSizeGb", size))),
      passes("small workers without options", { vmwareNodePool: { "config.cpus": 1, "config.memoryMb": 1024 } }),
      passes("workers at minCpus", pool("cpus", 8, { minCpus: 8 })),
      passes("workers at minMemoryMb", pool("memoryMb", 16384, { minMemoryMb: 16384 })),
      passes("unknown worker CPUs, which only an option needs", pool("cpus", unknown)),
      passes("bare metal", {
        bareMetalCluster: {},
        bareMetalNodePool: {},
        options: { minCpus: 64, minMemoryMb: 65536 },
      }),
      cannotCheck("unknown worker CPUs under minCpus", pool("cpus", unknown, { minCpus: 8 })),
      cannotCheck("an unknown boot disk", pool("bootDiskSizeGb", unknown)),
    ],
    invalid: [
      ...MINIMUMS.flatMap(([kind, cpus, memory]) => [
        fails(
          `too few CPUs on a ${kind}`,
          { [kind]: { [CPUS]: cpus - 1 } },
          CPUS,
          new RegExp(`^${cpus - 1} vCPUs? is under the minimum of ${cpus}`),
        ),
        fails(
          `too little memory on a ${kind}, once`,
          { [kind]: { [MEMORY]: memory - 1 } },
          MEMORY,
          `${memory - 1} MiB of memory is under the minimum of ${memory}`,
        ),
        fails(
          `8194 MiB on a ${kind}`,
          { [kind]: { [MEMORY]: 8194 } },
          MEMORY,
          "8194 MiB of memory is not divisible by 4",
        ),
      ]),
      fails("a single CPU", pool("cpus", 1, { minCpus: 2 }), "config.cpus", "1 vCPU is under the minimum of 2"),
      fails(
        "a small boot disk",
        pool("bootDiskSizeGb", 39),
        "config.bootDiskSizeGb",
        "39 GiB of boot disk is under the minimum of 40",
      ),
      fails("odd worker memory", pool("memoryMb", 8193), "config.memoryMb", "8193 MiB of memory is not divisible by 4"),
      fails(
        "default CPUs under minCpus",
        pool("cpus", undefined, { minCpus: 5 }),
        "config.cpus",
        "4 vCPUs (the default) is under the minimum of 5",
      ),
      fails(
        "default memory under minMemoryMb",
        pool("memoryMb", undefined, { minMemoryMb: 8193 }),
        "config.memoryMb",
        "8192 MiB of memory (the default) is under the minimum of 8193",
      ),
      fails(
        "a small boot disk in Terraform",
        inTerraform("vmwareNodePool", { "config.bootDiskSizeGb": 10 }),
        "config[0].boot_disk_size_gb",
        "10 GiB",
      ),
      fails(
        "odd worker memory at minMemoryMb",
        pool("memoryMb", 8193, { minMemoryMb: 8193 }),
        "config.memoryMb",
        "not divisible by 4",
      ),
    ],
  },
  it,
);

testRule(
  "machine-size",
  {
    valid: [passes("workers with 1024 MiB", { vmwareNodePool: { "config.memoryMb": 1024 } })],
    invalid: [
      fails(
        "workers with 1023 MiB",
        { vmwareNodePool: { "config.memoryMb": 1023 } },
        "config.memoryMb",
        "minimum of 1024",
      ),
    ],
  },
  it,
);
