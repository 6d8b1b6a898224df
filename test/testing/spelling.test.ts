import { expect, it } from "vitest";
import { sample, testRule } from "../../lib/testing";

const TERRAFORM = "network_config[0].pod_address_cidr_blocks[0]";
const expecting = (key: string, path: string) => () =>
  testRule("cidr-private", {
    invalid: [{ name: "it", vmwareCluster: { [key]: "11.0.0.0/16" }, findings: [{ path }] }],
  });

it.each(["networkConfig.podAddressCidrBlocks[0]", "networkConfig.podAddressCidrBlocks.0", TERRAFORM])(
  "takes %s as a key, and as the path of a finding",
  (path) => expect(expecting(path, path)).not.toThrow(),
);

it("refuses a misspelt key and another field's path in Terraform's spelling too", () => {
  expect(expecting("network_config[0].pod_cidr_blocks[0]", TERRAFORM)).toThrow("proves nothing");
  expect(expecting(TERRAFORM, "network_config[0].pod_address_cidr_blocks[1]")).toThrow("None matches");
});

it("keeps the index in a list of blocks, and the underscores in a label", () => {
  const { config } = sample("vmwareNodePool", { "config[0].labels.cost_centre": "7", "config[0].taints[0].key": "a" });
  expect(config).toMatchObject({ labels: { cost_centre: "7" }, taints: [{ key: "a" }] });
});
