import { it } from "vitest";
import type { Scenario } from "../../../lib/rule/example";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { blocks, cannotCheck, passes, update, warns } from "../builders";

const OWN = "baremetal.cluster.gke.io/";
const NO_PROXY = `preview.${OWN}kube-proxy-free`;
const TAGS = `preview.${OWN}traffic-selector`;
const DSR = `preview.${OWN}dpv2-lbmode-dsr`;
const AGENT = `${OWN}enable-node-agent`;
const PORT = `${OWN}node-agent-port`;
const KEYLESS = `${OWN}enable-workload-identity-cluster-authentication`;
const DEADLINE = `${OWN}maintenance-mode-deadline-seconds`;
const MISSPELT = `${OWN}prevent-deleton`;
const PROXY = { "spec.proxy": { url: "http://proxy.example.com:3128" } };

const inFile = (key: string) => `metadata.annotations["${key}"]`;
const inApi = (key: string) => `annotations["${key}"]`;

function file(annotations: unknown, version = "1.35.600-gke.141", changes: Props = {}): Scenario {
  return { bmctlCluster: { "metadata.annotations": annotations, "spec.anthosBareMetalVersion": version, ...changes } };
}
const change = (before: unknown, after: unknown): Input => ({ before: file(before), ...file(after) });

testRule(
  "annotation-modes",
  {
    valid: [
      passes("no annotation", { bmctlCluster: {}, bareMetalCluster: {}, vmwareCluster: {}, gkectlCluster: {} }),
      passes("the value that turns a mode on", file({ [NO_PROXY]: "enable" })),
      passes("the value that turns it off", file({ [NO_PROXY]: "disable" })),
      passes("any value where none is listed", file({ [AGENT]: "yes" })),
      passes("an unknown value of the user's own key", { bareMetalCluster: { annotations: { owner: unknown } } }),

      passes("a mode on its first release", file({ [TAGS]: "enable" }, "1.35.0-gke.525")),
      passes("a mode that is off before its first release", file({ [TAGS]: "disable" }, "1.34.900-gke.135")),
      passes("a cluster's mode on a pool", {
        bareMetalCluster: { bareMetalVersion: "1.34.900-gke.135" },
        bareMetalNodePool: { annotations: { [TAGS]: "enable" } },
      }),
      passes("a mode with what it needs", file({ [AGENT]: "", [PORT]: "9300" })),
      passes("what a mode excludes while it is off", file({ [KEYLESS]: "false" }, undefined, PROXY)),

      passes("a key three edits from Google's", file({ [`${OWN}prevent-delet`]: "true" })),
      passes("a key that the server adds", file({ [`${OWN}install-version`]: "1.35.0" })),
      passes("a near miss under the user's prefix", file({ "example.com/prevent-deleton": "true" })),
      passes("a near miss under a prefix that only ends alike", file({ "notgke.io/prevent-deleton": "true" })),
      passes("a near miss of the other platform's key", { vmwareCluster: { annotations: { [MISSPELT]: "true" } } }),

      passes("a mode that is kept", change({ [NO_PROXY]: "enable" }, { [NO_PROXY]: "enable" })),
      passes("a mode that was off and is left out", change({ [NO_PROXY]: "disable" }, undefined)),
      passes("turning on a mode that may change", change(undefined, { [TAGS]: "enable" })),
      passes("turning off a mode that may change", change({ [TAGS]: "enable" }, undefined)),
      passes("turning off a mode that only cannot be turned on", change({ [KEYLESS]: "true" }, undefined)),
      passes("a mode that goes with a replacement", {
        ...update("bareMetalCluster", { annotations: { [NO_PROXY]: "enable" } }, { location: "us-east1" }),
        replacedBy: ["location"],
      }),

      cannotCheck("an unknown value", { bareMetalCluster: { annotations: { [NO_PROXY]: unknown } } }),
      cannotCheck("an unknown version", {
        bareMetalCluster: { bareMetalVersion: unknown, annotations: { [TAGS]: "enable" } },
      }),
      cannotCheck(
        "annotations that become unknown",
        update("bareMetalCluster", { annotations: { [NO_PROXY]: "enable" } }, { annotations: unknown }),
      ),
    ],
    invalid: [
      warns("a value that switches nothing", file({ [TAGS]: "true" }), inFile(TAGS), 'is none of "enable"'),

      blocks(
        "a mode before its first release",
        file({ [TAGS]: "enable" }, "1.34.900-gke.135"),
        inFile(TAGS),
        "works in >=1.35.0, and the cluster is on 1.34.900-gke.135",
      ),
      blocks(
        "an empty value before the first release",
        file({ [AGENT]: "" }, "1.32.0-gke.1087"),
        inFile(AGENT),
        "1.33",
      ),
      warns("too early a release under a doubt", file({ [DEADLINE]: "300" }, "1.15.4"), inFile(DEADLINE), ">=1.16.0"),
      warns(
        "too early a release in a provider's resource",
        { bareMetalCluster: { bareMetalVersion: "1.34.900-gke.135", annotations: { [TAGS]: "enable" } } },
        inApi(TAGS),
        "the guide speaks only of cluster files",
      ),
      warns(
        "only the release where a limit is broken too",
        file({ [KEYLESS]: "true" }, "1.29.0-gke.1449", PROXY),
        inFile(KEYLESS),
        "works in >=1.30.0",
      ),

      blocks("what a mode excludes", file({ [KEYLESS]: "true" }, undefined, PROXY), inFile(KEYLESS), "a proxy"),
      warns("a limit under a doubt", file({ [PORT]: "9300" }), inFile(PORT), "is not turned on"),
      warns(
        "a limit in a provider's resource",
        { bareMetalCluster: { annotations: { [KEYLESS]: "true" } } },
        inApi(KEYLESS),
        "an API client",
      ),

      ...[MISSPELT, `${OWN}prevent-deleti`, `${OWN}Prevent-Deletion`, `preview.${OWN}prevent-deletion`].map((key) =>
        warns(`key ${key}`, file({ [key]: "true" }), inFile(key), `did you mean "${OWN}prevent-deletion"?`),
      ),
      warns(
        "a misspelt key on a pool",
        { bareMetalNodePool: { annotations: { [`${OWN}skip-pod-cidr-size-checks`]: "" } } },
        inApi(`${OWN}skip-pod-cidr-size-checks`),
        "did you mean",
      ),
      warns(
        "a misspelt key on VMware",
        { vmwareCluster: { annotations: { "features.onprem.cluster.gke.io/dpv2-migrations": "" } } },
        inApi("features.onprem.cluster.gke.io/dpv2-migrations"),
        "did you mean",
      ),

      blocks(
        "a mode that is added",
        change(undefined, { [NO_PROXY]: "enable" }),
        inFile(NO_PROXY),
        "cannot be turned on after creation",
      ),
      blocks(
        "a mode that is turned off by its value",
        change({ [NO_PROXY]: "enable" }, { [NO_PROXY]: "disable" }),
        inFile(NO_PROXY),
        "cannot be turned off after creation",
      ),
      blocks(
        "a mode that is turned off by leaving it out",
        change({ [NO_PROXY]: "enable" }, { owner: "platform" }),
        "metadata.annotations",
        "cannot be turned off after creation",
      ),
      warns(
        "a mode that is turned off in a provider's resource",
        update("bareMetalCluster", { annotations: { [NO_PROXY]: "enable" } }, {}),
        "annotations",
        "cannot be turned off",
      ),
      warns(
        "a mode that is turned on",
        change(undefined, { [KEYLESS]: "true" }),
        inFile(KEYLESS),
        "cannot be turned on",
      ),
      warns(
        "turning on a mode that cannot change",
        change({ [DSR]: "disable" }, { [DSR]: "enable" }),
        inFile(DSR),
        "cannot be turned on",
      ),
      warns(
        "turning off a mode that cannot change",
        change({ [DSR]: "enable" }, { [DSR]: "disable" }),
        inFile(DSR),
        "cannot be turned off",
      ),
    ],
  },
  it,
);
