import { describe, expect, it } from "vitest";
import { parse, parseAllDocuments, stringify } from "yaml";
import { withChanges } from "../../lib/testing/scenario";
import type { Props } from "../../lib/util/objects";
import { bmctlFile, gkectlAdminFile, gkectlUserFile, ipBlockFile } from "../cli/cluster-files";
import { folderWith } from "../cli/command";

type Site = Record<"admin" | "user", Props>;
/** `early` names the earlier step in whose place this one must fail, and the rule that says so. */
type Step = [name: string, changes: Partial<Site>, early: [step: string, rule: string]];

const RELEASES = {
  "1.28": "1.28.1100-gke.91",
  "1.29": "1.29.1200-gke.98",
  "1.30": "1.30.1200-gke.63",
  "1.31": "1.31.1100-gke.40",
  "1.32": "1.32.1100-gke.84",
  "1.33": "1.33.900-gke.30",
  "1.34": "1.34.900-gke.135",
  "1.35": "1.35.600-gke.141",
  "1.36": "1.36.100-gke.144",
};
type Minor = keyof typeof RELEASES;

const after = (site: Site, { admin = {}, user = {} }: Partial<Site>): Site => ({
  admin: withChanges(site.admin, admin),
  user: withChanges(site.user, user),
});

function journey(start: Site, before: Partial<Site>, steps: Step[], filesOf: (site: Site) => Props) {
  const states = new Map([["before the start", after(start, before)]]);
  steps.reduce((site, [name, changes]) => (states.set(name, site), after(site, changes)), start);
  const blocking = async (old: Site | undefined, current: Site) => {
    const named = (folder: string, site: Site) =>
      Object.entries(filesOf(site)).map(([name, text]) => [`${folder}/${name}`, text]);
    const { check } = folderWith(Object.fromEntries([...named("new", current), ...named("old", old ?? current)]));
    const { findings } = await check(`new --profile lab${old ? " --previous old" : ""}`);
    return findings.filter(({ level }) => level === "mandatory").map(({ rule, message }) => `${rule}: ${message}`);
  };

  describe.each(steps)("%s", (name, changes, [earlier, rule]) => {
    const [site, early] = [states.get(name)!, states.get(earlier)!];

    it("is not blocked, and neither is what it leaves behind", async () => {
      const next = after(site, changes);
      expect([await blocking(site, next), await blocking(next, next), await blocking(undefined, next)]).toEqual([
        [],
        [],
        [],
      ]);
    });

    it("is blocked when it is taken too early", async () => {
      expect(await blocking(early, after(early, changes))).toContainEqual(expect.stringMatching(`^${rule}:`));
    });
  });
}

describe("a VMware site, from kubeception and Seesaw on 1.29 to an advanced cluster on 1.36", () => {
  const [admin, user] = [parse(gkectlAdminFile()), parse(gkectlUserFile())];
  const adminOn = (minor: Minor) => ({ bundlePath: `gke-onprem-vsphere-${RELEASES[minor]}-full.tgz` });
  const userOn = (minor: Minor) => ({ gkeOnPremVersion: RELEASES[minor] });
  const seesaw = (file: string, net: string, vrid: number) => ({
    "loadBalancer.kind": "Seesaw",
    "loadBalancer.seesaw": { ipBlockFilePath: file, vrid, masterIP: `${net}.40`, cpus: 4, memoryMB: 3072 },
    "loadBalancer.metalLB": undefined,
    "loadBalancer.vips.controlPlaneVIP": `10.20.1.${50 + vrid}`,
    "network.controlPlaneIPBlock": undefined,
  });
  const start = after(
    { admin, user },
    {
      admin: {
        ...adminOn("1.29"),
        ...seesaw("admin-seesaw.yaml", "10.20.1", 1),
        "adminMaster.replicas": 1,
        "autoRepair.enabled": false,
        "network.ipMode": { type: "static", ipBlockFilePath: "admin-ips.yaml" },
      },
      user: {
        ...userOn("1.29"),
        ...seesaw("user-seesaw.yaml", "10.20.2", 2),
        "masterNode.replicas": 1,
        enableControlplaneV2: false,
        enableDataplaneV2: false,
        enableAdvancedCluster: false,
      },
    },
  );
  const block = user.network.controlPlaneIPBlock;
  const upgrades = (minor: Minor, earlier: string): Step[] => [
    [`admin to ${minor}`, { admin: adminOn(minor) }, [earlier, "upgrade-path"]],
    [`user to ${minor}`, { user: userOn(minor) }, [`admin to ${minor}`, "version-skew"]],
  ];
  journey(
    start,
    { admin: adminOn("1.28"), user: userOn("1.28") },
    [
      ["user to 1.30", { user: userOn("1.30") }, ["before the start", "upgrade-path"]],
      ["admin to 1.30", { admin: adminOn("1.30") }, ["user to 1.30", "version-skew"]],
      ["Dataplane V2", { user: { enableDataplaneV2: true } }, ["user to 1.30", "immutable-fields"]],
      [
        "Controlplane V2 and MetalLB",
        {
          user: {
            enableControlplaneV2: true,
            loadBalancer: user.loadBalancer,
            "network.controlPlaneIPBlock": { ...block, ips: block.ips.slice(0, 1) },
          },
        },
        ["before the start", "immutable-fields"],
      ],
      [
        "an HA admin cluster with MetalLB",
        {
          admin: {
            "adminMaster.replicas": 3,
            loadBalancer: admin.loadBalancer,
            "network.controlPlaneIPBlock": admin.network.controlPlaneIPBlock,
          },
        },
        ["before the start", "upgrade-path"],
      ],
      ...upgrades("1.31", "admin to 1.30"),
      ...upgrades("1.32", "admin to 1.31"),
      ["an advanced admin cluster", { admin: { enableAdvancedCluster: true } }, ["admin to 1.31", "version-features"]],
      [
        "an advanced HA user cluster",
        { user: { enableAdvancedCluster: true, "masterNode.replicas": 3, "network.controlPlaneIPBlock": block } },
        ["user to 1.32", "upgrade-path"],
      ],
      ...upgrades("1.33", "admin to 1.32"),
      ...upgrades("1.34", "admin to 1.33"),
      ...upgrades("1.35", "admin to 1.34"),
      ...upgrades("1.36", "admin to 1.35"),
    ],
    (site) => ({
      "admin.yaml": stringify(site.admin),
      "user.yaml": stringify(site.user),
      "ips.yaml": ipBlockFile(),
      "admin-ips.yaml": ipBlockFile([31, 32, 33, 34, 35, 36], "10.20.1"),
      "admin-seesaw.yaml": ipBlockFile([41], "10.20.1"),
      "user-seesaw.yaml": ipBlockFile([42]),
    }),
  );
});

describe("a bare metal site, from 1.29 to 1.36", () => {
  const [admin, user] = [bmctlFile({ name: "admin", type: "admin", net: "10.40.2" }), bmctlFile({ type: "user" })].map(
    (text) => parseAllDocuments(text).map((one) => one.toJS()),
  );
  const on = (minor: Minor) => ({ "spec.anthosBareMetalVersion": RELEASES[minor] });
  const upgrades = (minor: Minor, earlier: string): Step[] => [
    [`admin to ${minor}`, { admin: on(minor) }, [earlier, "upgrade-path"]],
    [`user to ${minor}`, { user: on(minor) }, [`admin to ${minor}`, "version-skew"]],
  ];
  const textOf = (documents: Props[], cluster: Props) =>
    documents.map((one) => stringify(one.kind === "Cluster" ? cluster : one)).join("---\n");
  journey(
    after({ admin: admin[2], user: user[2] }, { admin: on("1.29"), user: on("1.29") }),
    { admin: on("1.28"), user: on("1.28") },
    [
      ...upgrades("1.30", "before the start"),
      ...upgrades("1.31", "admin to 1.30"),
      ...upgrades("1.32", "admin to 1.31"),
      [
        "a load balancer pool",
        { user: { "spec.loadBalancer.nodePoolSpec.nodes": [{ address: "10.40.1.31" }, { address: "10.40.1.32" }] } },
        ["user to 1.32", "immutable-fields"],
      ],
      ...upgrades("1.33", "admin to 1.31"),
      ...upgrades("1.35", "admin to 1.33"),
      ...upgrades("1.36", "admin to 1.35"),
    ],
    (site) => ({ "admin.yaml": textOf(admin, site.admin), "user.yaml": textOf(user, site.user) }),
  );
});
