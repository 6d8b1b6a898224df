import { it } from "vitest";
import type { SampleName, Scenario } from "../../../lib/rule/example";
import { testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { BARE_METAL_CLUSTERS, cannotCheck, fails, passes, VMWARE_CLUSTERS, withMode } from "../builders";

const MANUAL = "loadBalancer.manualLbConfig";
const PORT = "loadBalancer.portConfig.controlPlaneLoadBalancerPort";
const PAIRS = [
  ["ingressHttpNodePort", "ingressHttpsNodePort"],
  ["controlPlaneNodePort", "konnectivityServerNodePort"],
] as const;
const NODE_PORTS = [
  ...VMWARE_CLUSTERS.flatMap((kind) => PAIRS.flat().map((key) => [kind, key] as const)),
  ["vmwareAdminCluster", "addonsNodePort"] as const,
];
const ports = (kind: SampleName, config: Props): Scenario => ({ [kind]: withMode("manualLbConfig", config) });

testRule(
  "load-balancer-ports",
  {
    valid: [
      ...NODE_PORTS.flatMap(([kind, key]) =>
        [0, 30000, 32767].map((port) => passes(`${key} ${port} on a ${kind}`, ports(kind, { [key]: port }))),
      ),
      ...PAIRS.flatMap(([first, second]) => [
        passes(`${first} and ${second} apart`, ports("vmwareCluster", { [first]: 30001, [second]: 30002 })),
        passes(`${first} and ${second} both unset`, ports("vmwareCluster", { [first]: 0, [second]: 0 })),
        cannotCheck(
          `${first} and ${second} both unknown`,
          ports("vmwareCluster", { [first]: unknown, [second]: unknown }),
        ),
      ]),
      passes("no node ports", ports("vmwareCluster", {})),
      passes(
        "one port for ingress and the control plane, which run in different clusters",
        ports("vmwareCluster", { ingressHttpNodePort: 30001, controlPlaneNodePort: 30001 }),
      ),
      ...BARE_METAL_CLUSTERS.flatMap((kind) => [
        ...[1, 6443, 65535, undefined].map((port) => passes(`port ${port} on a ${kind}`, { [kind]: { [PORT]: port } })),
        cannotCheck(`an unknown port on a ${kind}`, { [kind]: { [PORT]: unknown } }),
      ]),
    ],
    invalid: [
      ...NODE_PORTS.flatMap(([kind, key]) =>
        [29999, 32768].map((port) =>
          fails(
            `${key} ${port} on a ${kind}`,
            ports(kind, { [key]: port }),
            `${MANUAL}.${key}`,
            `${port} is outside 30000 to 32767`,
          ),
        ),
      ),
      ...VMWARE_CLUSTERS.flatMap((kind) =>
        PAIRS.map(([first, second]) =>
          fails(
            `${second} equal to ${first} on a ${kind}`,
            ports(kind, { [first]: 30001, [second]: 30001 }),
            `${MANUAL}.${second}`,
            `30001 is already used by ${MANUAL}.${first}`,
          ),
        ),
      ),
      ...BARE_METAL_CLUSTERS.flatMap((kind) =>
        [0, 65536].map((port) =>
          fails(`port ${port} on a ${kind}`, { [kind]: { [PORT]: port } }, PORT, `${port} is outside 1 to 65535`),
        ),
      ),
    ],
  },
  it,
);
