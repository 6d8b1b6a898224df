import { isObject, isText, listAt, objectAt } from "../util/objects";
import { address, forms, type Address } from "./address";
import type { Block, MapEntry } from "./block";
import type { Field } from "./field";
import type { List } from "./list";

export type Labels = Readonly<Record<string, string>>;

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
  readonly labels: List<MapEntry>;
  /** Each holds the labels that it asks for, and is absent where it has another form. */
  readonly nodeSelector: Field<Labels>;
  readonly peerSelector: Field<Labels>;
  /** A BGPPeer holds its sessions from these gateway groups. */
  readonly gatewayRefs: Field<readonly string[]>;
  /** A FlatIPMode has these. */
  readonly announcesIpv4: Field<boolean>;
  readonly announcesIpv6: Field<boolean>;
  readonly spec: Block;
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
    labels: metadata.map("labels"),
    nodeSelector: spec.parsed("nodeSelector", labelsIn),
    peerSelector: spec.parsed("peerSelector", labelsIn),
    gatewayRefs: spec.parsed("selectors", (text) => listAt(objectAt(parsed(text)).gatewayRefs).filter(isText)),
    announcesIpv4: spec.flag("enableBGPIPv4", false),
    announcesIpv6: spec.flag("enableBGPIPv6", false),
    spec,
    ipv4: podAddresses(spec.block("ipv4")),
    ipv6: podAddresses(spec.block("ipv6")),
  };
}

/** Gives the name of the pool whose nodes it selects. */
export function poolOf({ nodeSelector }: Companion): string | undefined {
  return nodeSelector.peek?.["baremetal.cluster.gke.io/node-pool"];
}

/** The reader keeps a selector as its JSON. An inventory may hold anything there. */
function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function labelsIn(text: string): Labels | null {
  const selector = parsed(text);
  const labels = objectAt(selector).matchLabels ?? selector;
  if (!isObject(labels) || Object.values(labels).some((value) => typeof value === "object")) return null;
  return Object.fromEntries(Object.entries(labels).map(([key, value]) => [key, String(value)]));
}
