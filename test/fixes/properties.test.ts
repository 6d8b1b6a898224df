import fc from "fast-check";
import { expect, it } from "vitest";
import { cidr } from "../../lib";
import { nearestFreeBlock, RFC_1918 } from "../../lib/net/free-range";
import { ADDRESS_POOLS, INGRESS_VIP } from "../policies/builders";
import { holds } from "../seeded";
import { cdktf, expectEditsToHold, gkectl, pulumi, terraform } from "./support";

const some = fc.constantFrom;
const range = some(
  ...["192.168.0.0/16", "192.168.0.0/15", "192.168.0.0/20", "172.32.0.0/16", "172.31.0.0/18", "11.0.0.0/26"],
  ...["10.20.0.0/16", "10.20.2.0/24", "10.0.0.0/8", "10.96.0.0/20", "8.0.0.0/6"],
);
const entry = some("10.20.2.100-10.20.2.119", "10.20.2.119-10.20.2.100", "10.20.2.110", "172.31.0.9-172.31.0.1");
const choices = fc.record({
  pods: range,
  services: range,
  adminPods: range,
  pool: fc.array(entry, { minLength: 1, maxLength: 2 }),
  vip: some("10.20.2.100", "10.20.2.99"),
  spread: fc.boolean(),
  replicas: some(3, 100, 300),
  image: some("ubuntu_cgv2", "cos", "ubuntu_containerd"),
  effect: some("NoExecute", "NO_EXECUTE"),
  reserved: some("172.16.0.0/12", "10.21.0.0/16", "100.64.0.0/10"),
  format: some("pulumi", "terraform", "existing", "cdktf", "gkectl"),
});

it("applied edits remove their finding and bring no new block", () => {
  let advised = 0;
  holds(
    choices,
    ({ pods, services, adminPods, pool, vip, spread, replicas, image, effect, reserved, format }) => {
      const taints = [{ key: "gpu", value: "yes", effect }];
      const scenario = {
        vmwareAdminCluster: { "networkConfig.podAddressCidrBlocks": [adminPods] },
        vmwareCluster: {
          "networkConfig.podAddressCidrBlocks": [pods],
          "networkConfig.serviceAddressCidrBlocks": [services],
          [`${ADDRESS_POOLS}.0.addresses`]: pool,
          [INGRESS_VIP]: vip,
          "antiAffinityGroups.aagConfigDisabled": !spread,
        },
        vmwareNodePool: { "config.replicas": replicas, "config.imageType": image, "config.taints": taints },
      };
      const file = {
        "network.podCIDR": pods,
        "network.serviceCIDR": services,
        "loadBalancer.metalLB.addressPools.0.addresses": pool,
        "loadBalancer.vips.ingressVIP": vip,
        "antiAffinityGroups.enabled": spread,
        "nodePools.0": { name: "workers", enableLoadBalancer: true, replicas, osImageType: image, taints },
      };
      const input = {
        pulumi: () => pulumi(scenario),
        terraform: () => terraform(scenario),
        existing: () => terraform(scenario, "update"),
        cdktf: () => cdktf(scenario),
        gkectl: () => gkectl(file),
      }[format]();
      advised += expectEditsToHold(input, { "reserved-ranges": { ranges: [{ name: "office", cidr: reserved }] } });
    },
    15,
  );
  expect(advised).toBeGreaterThan(30);
});

it("the nearest private block is the one that a naive search finds", () => {
  const blocks = Array.from({ length: 224 * 16 }, (_, n) => cidr(`${n >> 4}.${(n % 16) * 16}.0.0/12`));
  const inside = blocks.filter((block) => RFC_1918.some((space) => space.contains(block)));
  const small = fc.tuple(some(10, 172), fc.nat(255)).map(([a, b]) => cidr(`${a}.${b}.7.0/24`));
  holds(fc.tuple(some(...blocks, ...inside), fc.array(small, { maxLength: 30 })), ([{ first }, taken]) => {
    const distance = (start: bigint) => Math.abs(Number(start - first));
    const free = inside.filter((block) => !taken.some((one) => one.overlaps(block)));
    const [nearest] = free.sort((a, b) => distance(a.first) - distance(b.first));
    expect(nearestFreeBlock(first, 12, taken)?.toString()).toBe(nearest?.toString());
  });
});
