import { objectAt } from "../util/objects";
import { address, forms, type Address } from "./address";
import type { Block, MapEntry } from "./block";
import { DIALECTS } from "./dialect";
import type { Field } from "./field";
import { List } from "./list";
import type { ResourceType } from "./resource-types";

export interface Taint {
  readonly key: Field<string>;
  readonly value: Field<string>;
  readonly effect: Field<string>;
}

/** Nodes that share their settings: a node pool, or a bare metal cluster's control plane or load balancer pool. */
export interface NodeGroup {
  readonly block: Block;
  /** Holds the machines of a bare metal group. */
  readonly nodes: List<Address>;
  /** Holds the addresses that some of them have for cluster traffic. */
  readonly secondAddresses: List<Address>;
  readonly taints: List<Taint>;
  /** Holds the group's labels and those of its single nodes. */
  readonly labels: List<MapEntry>;
  readonly operatingSystem: Field<string>;
  readonly registryPullQps: Field<number>;
  readonly registryBurst: Field<number>;
  /** @internal Terraform's provider, and pulumi-gcp which wraps it, leave NO_SCHEDULE out of most bare metal taints. */
  readonly refusesNoSchedule: boolean;
}

const nodeAddress = address("node", forms.ipv4);

export function readNodeGroup(block: Block, { platform, provider, kind }: ResourceType, isBgp = false): NodeGroup {
  const { hasAllApiFields, isOwnFormat } = DIALECTS[provider];
  const bareMetal = block.when(platform === "bare-metal");
  const kubelet = bareMetal.when(hasAllApiFields || isBgp).block("kubeletConfig");
  const labels = block.map("labels");
  const machines = bareMetal.blocks("nodeConfigs", (node) => ({
    ip: node.parsed("nodeIp", nodeAddress).required(),
    secondIp: node
      .when(isOwnFormat)
      .parsed<Address>("k8sIp", (text, field) =>
        text === objectAt(node.raw).nodeIp ? null : nodeAddress(text, field),
      ),
    labels: node.map("labels"),
  }));
  return {
    block,
    nodes: machines.flatMap(({ ip }) => ip),
    secondAddresses: machines.flatMap(({ secondIp }) => secondIp),
    taints: block.blocks("taints", (taint) => ({
      key: taint.text("key", ""),
      value: taint.text("value", ""),
      effect: taint.text("effect", ""),
    })),
    labels: List.join(labels.field, [labels, machines.flatMap(({ labels }) => labels)]),
    operatingSystem: bareMetal.text("operatingSystem"),
    registryPullQps: kubelet.integer("registryPullQps"),
    registryBurst: kubelet.integer("registryBurst"),
    refusesNoSchedule: platform === "bare-metal" && !hasAllApiFields && !(isBgp && kind === "admin"),
  };
}
