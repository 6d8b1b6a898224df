import { describe, expect, it } from "vitest";
import { check, ruleById, rules, type Resource } from "../../lib";
import { withPrevious } from "../../lib/changes/previous";
import type { Scenario } from "../../lib/rule/example";
import { resourcesOf, TEST_CLOCK } from "../../lib/testing";

/** These turn the gkectl sample into an admin cluster's file. */
export const GKECTL_ADMIN = {
  kind: "AdminCluster",
  name: "vsphere-admin",
  bundlePath: bundle("1.35.600-gke.141"),
  componentAccessServiceAccountKeyPath: "access.json",
  adminMaster: { cpus: 4, memoryMB: 16384, replicas: 3 },
  vCenter: {
    address: "vcenter.example.com",
    datacenter: "dc-1",
    cluster: "compute",
    resourcePool: "gke",
    datastore: "ssd-1",
    caCertPath: "vcenter.pem",
    credentials: { fileRef: { path: "credential.yaml", entry: "vCenter" } },
  },
  "network.ipMode": undefined,
  "network.vCenter.networkName": "vlan-201",
  "network.controlPlaneIPBlock": {
    netmask: "255.255.255.0",
    gateway: "10.20.1.1",
    ips: [1, 2, 3].map((at) => ({ ip: `10.20.1.1${at}`, hostname: `admin-cp-${at}` })),
  },
  loadBalancer: { kind: "MetalLB", vips: { controlPlaneVIP: "10.20.1.10" } },
  ...{ gkeOnPremVersion: undefined, masterNode: undefined, nodePools: undefined, enableDataplaneV2: undefined },
};

export function bundle(version: string) {
  return `/var/lib/gke/bundles/gke-onprem-vsphere-${version}.tgz`;
}

/** These turn the bmctl sample into an admin cluster's file. */
export const BMCTL_ADMIN = {
  metadata: { name: "metal-admin", namespace: "cluster-metal-admin" },
  "spec.type": "admin",
  "spec.controlPlane.nodePoolSpec.nodes": [11, 12, 13].map((host) => ({ address: `10.30.1.${host}` })),
  "spec.loadBalancer.vips": { controlPlaneVIP: "10.30.1.10" },
  "spec.loadBalancer.addressPools": undefined,
};

interface Case extends Scenario {
  readonly name: string;
  readonly before?: Scenario;
  /** The whole pack finds exactly these, each as `blocks RULE` or `warns RULE`. Left out, it finds nothing. */
  readonly gets?: readonly string[];
}

/** These speak of a release's age or of good practice, which is no verdict on what a guide describes. */
const isBesideThePoint = (id: string) =>
  /^(?:version-(?:supported|released|deprecations)|known-issues)$/.test(id) || ruleById(id).basis === "practice";

/** Holds the configurations of one of Google's guides, and the breaches of what it requires, against the whole pack. */
export function guide(page: string, cases: readonly Case[]) {
  describe(page, () => {
    it.each(cases.map((one) => [one.name, one] as const))("%s", (_, { before, gets = [], ...scenario }) => {
      const declared = resourcesOf(scenario);
      const resources: readonly Resource[] = before ? withPrevious(declared, resourcesOf(before)) : declared;
      const { findings } = check(rules, resources, { now: new Date(TEST_CLOCK) });
      const own = findings.filter(
        ({ rule }) => !isBesideThePoint(rule) || gets.some((one) => one.endsWith(` ${rule}`)),
      );
      const verdicts = own.map(({ level, rule }) => `${level === "mandatory" ? "blocks" : "warns"} ${rule}`);
      const said = own.map(({ rule, path, message }) => `${rule} at ${path}: ${message}`).join("\n");
      expect(verdicts.sort(), said).toEqual([...gets].sort());
    });
  });
}
