import { holds, ModelFacts } from "../../lib/changes/facts";
import { ALWAYS, type PairCondition } from "../../lib/google/condition";
import { fieldTable } from "../../lib/google/field-table";
import { annotations } from "../../lib/google/annotations";
import { requirements } from "../../lib/google/guides";
import { knownIssues } from "../../lib/google/known-issues";
import { operations } from "../../lib/google/operations";
import { GROWTH } from "../../lib/google/operations/migration-limits";
import { readText } from "../../lib/inputs/read-input";
import type { Cluster } from "../../lib/model/cluster";
import { readModel } from "../../lib/model/read";
import type { Resource } from "../../lib/model/resource";
import type { Family } from "../../lib/rule/rule";
import { resourcesOf } from "../../lib/testing";
import { fileSamples, readFileSample } from "../../lib/testing/file-samples";
import { withChanges } from "../../lib/testing/scenario";
import type { Props } from "../../lib/util/objects";

export const KINDS = ["admin", "user", "pool"] as const;
export type Kind = (typeof KINDS)[number];
export type Format = "gkectl" | "bmctl" | "vmware" | "bareMetal";

export interface Found {
  readonly test: PairCondition;
  /** The row has it under this key, which says what it is given. */
  readonly slot: string;
  readonly platform?: string;
  readonly kinds: readonly Kind[];
}

/** Gives every function in Google's rows, by a name made of its row and its place in that. */
export function allConditions() {
  const found = new Map<string, Found>();
  const visit = (name: string, value: unknown, about: Omit<Found, "test">) => {
    if (typeof value === "object" && value !== null)
      for (const [key, part] of Object.entries(value))
        visit(`${name} ${key}`, part, Array.isArray(value) ? about : { ...about, slot: key });
    if (typeof value !== "function" || value === ALWAYS) return;
    const test = value as PairCondition;
    const twin = found.get(name);
    if (twin?.test === test) found.set(name, { ...twin, kinds: [...twin.kinds, ...about.kinds] });
    else found.set(twin ? `${name} of ${about.kinds}` : name, { ...about, test });
  };
  for (const platform of ["vmware", "bare-metal"] as const)
    for (const kind of KINDS) {
      const { file, api } = fieldTable(`${platform} ${kind}`);
      const own = [...api.byPath.values()].filter(({ row, fileNode }) => row !== fileNode?.row);
      for (const { path, row } of [...file.byPath.values(), ...own])
        visit(`${platform} ${path}:`, row, { platform, kinds: [kind], slot: "" });
    }
  for (const table of ["header", "companion", "IP block file"] as const)
    for (const { path, row } of fieldTable(table).file.byPath.values())
      visit(`${table} ${path}:`, row, {
        platform: /^IP/.test(table) ? "vmware" : "bare-metal",
        kinds: ["user"],
        slot: "",
      });
  for (const row of operations) visit(`operation ${row.id} on ${row.platform ?? "both"}:`, row, { ...row, slot: "" });
  for (const row of knownIssues.rows)
    visit(`${row.platform} issue ${row.id}:`, row, {
      platform: row.platform,
      kinds: row.kind ? [row.kind] : ["user", "admin"],
      slot: "",
    });
  for (const platform of ["vmware", "bare-metal"] as const) {
    for (const row of requirements[platform])
      visit(`${platform} guide ${row.id}:`, row, { platform, kinds: row.kinds ?? ["admin", "user"], slot: "" });
    for (const [key, row] of Object.entries(annotations[platform]))
      visit(`annotation ${key}:`, row, { platform, kinds: row.isOfPool ? ["pool"] : ["admin", "user"], slot: "" });
  }
  visit("growth:", GROWTH, { platform: "vmware", kinds: ["user", "admin"], slot: "" });
  return found;
}

/**
 * A key is `[was|now] WHOSE PATH`, where WHOSE is a kind, `header`, `companion` or `resource`, and null removes the
 * field. The keys `pools` and `balancerPools` say how many the cluster has left, and `format`, `formatBefore` and `adminFormat` put all or a part of the site in another format.
 */
export type Changes = Record<string, unknown>;

function changesTo(whose: string, side: string, all: Changes): Props {
  const own = ["", `${side} `].flatMap((start) =>
    Object.entries(all).flatMap(([key, value]) =>
      key.startsWith(`${start}${whose} `) ? [[key.slice(`${start}${whose} `.length), value ?? undefined]] : [],
    ),
  );
  return Object.fromEntries(own);
}

const GKECTL_ADMIN = withChanges(fileSamples.gkectlCluster, {
  kind: "AdminCluster",
  name: "vsphere-admin",
  bundlePath: "gke-onprem-vsphere-1.35.600-gke.141-full.tgz",
  adminMaster: { replicas: 3 },
  "vCenter.datastore": "ssd-1",
  ...Object.fromEntries(
    ["gkeOnPremVersion", "masterNode", "nodePools", "enableDataplaneV2"].map((key) => [key, undefined]),
  ),
});
const NAMESPACE = "cluster-metal-apps";
const BMCTL_POOL = {
  apiVersion: "baremetal.cluster.gke.io/v1",
  kind: "NodePool",
  metadata: { name: "workers", namespace: NAMESPACE },
  spec: { clusterName: "metal-apps", nodes: [{ address: "10.30.2.21" }] },
};

/** Gives a site's admin cluster, user cluster and pool. */
function siteOf(format: Format, side: "was" | "now", all: Changes): Resource[] {
  const of = (whose: string) => changesTo(whose, side, all);
  if (format === "gkectl") {
    const inPool = Object.entries(of("pool")).map(([path, value]) => [`nodePools.0.${path}`, value]);
    const user = withChanges(fileSamples.gkectlCluster, { ...of("user"), ...Object.fromEntries(inPool) });
    return [...readFileSample(withChanges(GKECTL_ADMIN, of("admin"))), ...readFileSample(user)];
  }
  if (format !== "bmctl")
    return resourcesOf({
      [`${format}AdminCluster`]: of("admin"),
      [`${format}Cluster`]: of("user"),
      [`${format}NodePool`]: of("pool"),
    });
  const companion = { apiVersion: "networking.gke.io/v1", metadata: { name: "default", namespace: NAMESPACE } };
  const read = (...documents: Props[]) =>
    readText(
      [withChanges({}, of("header")), ...documents, withChanges(companion, of("companion"))]
        .filter((one, at) => one.kind ?? (at === 0 && Object.keys(one).length > 0))
        .map((one) => `---\n${JSON.stringify(one)}\n`)
        .join(""),
      {},
    ).resources;
  return [
    ...read(withChanges(fileSamples.bmctlCluster, { "spec.type": "admin", ...of("admin") })),
    ...read(withChanges(fileSamples.bmctlCluster, of("user")), withChanges(BMCTL_POOL, of("pool"))),
  ];
}

/** Asks a condition about one resource of a site, as the rules do. */
export function fires({ test, slot }: Found, usual: Format, kind: Kind, changes: Changes) {
  const format = (changes.format ?? usual) as Format;
  const hasPast = slot === "onChange" || Object.keys(changes).some((key) => /^(?:was|now) /.test(key));
  const before = hasPast ? siteOf((changes.formatBefore ?? format) as Format, "was", changes) : [];
  const site = siteOf(format, "now", changes);
  if (changes.adminFormat) [site[0]] = siteOf(changes.adminFormat as Format, "now", changes);
  const [admin, user, pool] = site.map((one, at) =>
    readModel({
      ...one,
      ...(hasPast && { fate: "updated", predecessor: before[at] }),
      ...changesTo("resource", "now", changes),
    })!,
  );
  const pools = Number(changes.pools ?? 1);
  const family = { pools, sum: () => ({ exact: Number(changes.balancerPools ?? 1) }) } as unknown as Family;
  const facts = {
    admin: new ModelFacts(admin, { family }),
    user: new ModelFacts(user, { family }),
    pool: new ModelFacts(pool, { cluster: user as Cluster, family }),
  };
  const relative = { withPool: facts.pool, withAdmin: facts.admin, withUser: facts.user }[slot];
  const second = relative ?? facts[kind].was;
  return (test.length < 2 || second !== undefined) && holds(test, facts[kind], second);
}
