import { expect, it } from "vitest";
import { runRule } from "../../lib/testing";

const prints = (changes: object) =>
  runRule("taint-effect", {
    vmwareNodePool: { "config.taints": [{ key: "gpu", effect: "NoExecute" }], ...changes },
  }).findings.map(({ fingerprint }) => fingerprint);

it("survives changes beside the fault, and a new place in the list", () => {
  const moved = [
    { key: "other", effect: "NO_EXECUTE" },
    { key: "gpu", effect: "NoExecute" },
  ];
  expect(prints({ "config.replicas": 9, "config.taints": moved })).toEqual(prints({}));
});

it("differs with the value, and with each part of the cloud identity", () => {
  const others = [
    { "config.taints.0.effect": "NoSchedule" },
    { "config.taints.0.key": "tpu" },
    { name: "b" },
    { vmwareCluster: "b" },
    { project: "b" },
    { location: "b" },
  ];
  expect(new Set([{}, ...others].flatMap(prints)).size).toBe(others.length + 1);
});

it("is the same for two spellings of one range", () => {
  const [first, second] = ["192.168.240.0/24", "192.168.240.9/24"].map(
    (range) =>
      runRule("cidr-overlap", { vmwareCluster: { "networkConfig.serviceAddressCidrBlocks": [range] } }).findings[0]
        .fingerprint,
  );
  expect(first).toBe(second);
});
