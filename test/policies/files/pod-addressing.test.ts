import { it } from "vitest";
import { testRule } from "../../../lib/testing";
import { bmctl, cidrConfig, FLAT, metalOn, nodePool } from "../../cluster-files/support";
import { blocks, cannotCheck, passes, warns } from "../builders";

const DUAL = {
  "spec.clusterNetwork.services.cidrBlocks.1": "fd00:1::/116",
  "spec.loadBalancer.addressPools.0.addresses.1": "fd00:2::/120",
};
const both = (perNodeMaskSize = 120, cidr = "192.168.0.0/16") =>
  cidrConfig(cidr, 24, { ipv6: { cidr: "fd00:3::/112", perNodeMaskSize } });
const pods = (most) =>
  bmctl({ ...FLAT, "spec.nodeConfig.podDensity.maxPodsPerNode": most }, cidrConfig("10.31.0.0/16", 25));
const dense = (changes) =>
  bmctl(
    changes,
    changes === DUAL ? both() : cidrConfig(changes["spec.clusterNetwork.flatIPv4"] ? "10.31.0.0/16" : "192.168.0.0/16"),
    nodePool({ nodeConfigOverride: { podDensity: { maxPodsPerNode: 64 } } }),
  );
const poolOf = (maxPodsPerNode) => nodePool({ nodeConfigOverride: { podDensity: { maxPodsPerNode } } });
const SLICE = "ClusterCIDRConfig.spec.ipv4.perNodeMaskSize";
const OVERRIDE = "spec.nodeConfigOverride.podDensity.maxPodsPerNode";

testRule(
  "pod-addressing",
  {
    valid: [
      passes("island mode", bmctl()),
      passes("a full slice", pods(128)),
      passes("dual stack", bmctl(DUAL, both())),
      passes("a listed flat cluster", bmctl({ ...FLAT, "metadata.uid": "7" })),
      passes("a pool's density on 1.33", dense({ ...FLAT, ...metalOn("1.33") })),
      passes("a pool's density with dual stack", dense(DUAL)),
      passes("a slice as large as its range", bmctl(FLAT, cidrConfig("10.31.0.0/24", 24))),
      passes("a pool's density that fills a slice", bmctl(FLAT, cidrConfig("10.31.0.0/16", 25), poolOf(128))),
      cannotCheck("a placeholder for the range", bmctl({}, cidrConfig("${PODS}"))),
    ],
    invalid: [
      ...[true, "yes"].map((flag) =>
        blocks(
          `flat mode (${flag}) alone`,
          bmctl({ "spec.clusterNetwork.flatIPv4": flag }, nodePool()),
          "spec.clusterNetwork.flatIPv4",
          "flat mode needs",
        ),
      ),
      blocks(
        "dual stack alone",
        bmctl(DUAL, nodePool()),
        "spec.clusterNetwork.services.cidrBlocks[1]",
        "dual stack needs",
      ),
      blocks("a malformed range", bmctl(FLAT, cidrConfig("10.31.0.0")), "ClusterCIDRConfig.spec.ipv4.cidr", "a CIDR"),
      blocks(
        "another range in island mode",
        bmctl(DUAL, both(120, "192.168.0.0/17")),
        "ClusterCIDRConfig.spec.ipv4.cidr",
        "must be the pod range",
      ),
      blocks("one pod too many", pods(129), "ClusterCIDRConfig.spec.ipv4.perNodeMaskSize", "cannot hold 129 pods"),
      blocks(
        "a slice beyond its range",
        bmctl(FLAT, cidrConfig("10.31.0.0/24", 23)),
        SLICE,
        "larger than the whole range",
      ),
      blocks(
        "a pool's density beyond every slice",
        bmctl(FLAT, cidrConfig("10.31.0.0/16", 25), poolOf(129)),
        OVERRIDE,
        "room for 129 pods",
      ),
      warns(
        "a small slice for some nodes",
        bmctl(FLAT, cidrConfig("10.31.0.0/16", 26, { nodeSelector: { matchLabels: { pool: "small" } } })),
        SLICE,
        "a pod density of its own",
      ),
      blocks(
        "IPv6 pods alone",
        bmctl({ "spec.clusterNetwork.pods.cidrBlocks": ["fd00:3::/112"] }),
        "spec.clusterNetwork.pods.cidrBlocks",
        "no IPv4 pod range",
      ),
      warns("unequal slices", bmctl(DUAL, both(119)), "ClusterCIDRConfig.spec.ipv6.perNodeMaskSize", "Use 120."),
      warns(
        "an IPv6 pod range",
        bmctl({ ...DUAL, "spec.clusterNetwork.pods.cidrBlocks.1": "fd00:3::/112" }, both()),
        "spec.clusterNetwork.pods.cidrBlocks[1]",
        "is IPv6",
      ),
      warns(
        "pools of one family",
        bmctl({ "spec.clusterNetwork.services.cidrBlocks.1": "fd00:1::/116" }, both()),
        "spec.loadBalancer.addressPools",
        "both IPv4 and IPv6",
      ),
      blocks("a pool's density on 1.32", dense({ ...FLAT, ...metalOn("1.32") }), OVERRIDE, "from 1.33"),
      blocks("a pool's density in island mode", dense({}), OVERRIDE, "only in flat mode"),
    ],
  },
  it,
);
