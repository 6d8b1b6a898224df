import { objectAt } from "../util/objects";
import { address, forms, type Address } from "./address";
import type { Block } from "./block";
import type { Field } from "./field";
import type { List } from "./list";

/** Holds the pod addresses of one family in a ClusterCIDRConfig. */
export interface PodAddresses {
  readonly range: Field<Address>;
  /** Holds the prefix length of each node's slice. */
  readonly slice: Field<number>;
}

/**
 * This is an object that configures a bmctl cluster from beside it, such as a ClusterCIDRConfig or a
 * NetworkGatewayGroup.
 */
export interface Companion {
  readonly kind: string | undefined;
  readonly name: Field<string>;
  readonly namespace: Field<string>;
  /** A ClusterCIDRConfig may hold the addresses of another network than the pods' own. */
  readonly isForPods: boolean;
  /** It applies only to the nodes that a selector picks. */
  readonly isForSomeNodes: boolean;
  readonly floatingIps: List<Address>;
  /** A BGPPeer has these. */
  readonly localAsn: Field<number>;
  readonly peerAsn: Field<number>;
  readonly ipv4: PodAddresses;
  readonly ipv6: PodAddresses;
}

export function readCompanion(object: Block): Companion {
  const [metadata, spec] = [object.block("metadata"), object.block("spec")];
  const podAddresses = (family: Block): PodAddresses => ({
    range: family.parsed("cidr", address("flat pod range", forms.cidr)),
    slice: family.integer("perNodeMaskSize"),
  });
  return {
    kind: object.text("kind").peek,
    name: metadata.text("name"),
    namespace: metadata.text("namespace"),
    isForPods: [undefined, "default", "pod-network"].includes(spec.text("network").peek),
    isForSomeNodes: objectAt(spec.raw).nodeSelector !== undefined,
    floatingIps: spec.parsedList("floatingIPs", address("floating IP", forms.ip)),
    localAsn: spec.integer("localASN"),
    peerAsn: spec.integer("peerASN"),
    ipv4: podAddresses(spec.block("ipv4")),
    ipv6: podAddresses(spec.block("ipv6")),
  };
}
