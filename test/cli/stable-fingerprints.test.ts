import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { check, defineRule, readInput, rules } from "../../lib";
import { formats } from "../../lib/report/formats";
import { holds } from "../seeded";
import { bmctlFile, gkectlAdminFile } from "./cluster-files";
import { folderWith, NOW } from "./command";
import { exportOf, OVERLAP, planOf, secret, SERVICE_RANGE } from "./documents";

it("a fingerprint does not depend on the other rules of the run", () => {
  const text = bmctlFile({ pods: "${PODS}", net: "${NET}" }).replace("us-west1", "${REGION}").replace("443", "${PORT}");
  const { resources } = readInput(text);
  const own = defineRule({
    ...rules.find(({ id }) => id === "cidr-overlap")!,
    id: "own",
    cluster: (cluster) => void cluster.loadBalancer.controlPlaneVip.known,
  });
  const printsUnder = (some) =>
    check(some, resources, { now: new Date(NOW) }).findings.map(({ rule, fingerprint }) => `${rule} ${fingerprint}`);
  const all = printsUnder([...rules, own]);
  expect(all.filter((print) => print.startsWith("not-checked"))).toHaveLength(2);
  holds(fc.subarray([...rules, own]), (some) => expect(all).toEqual(expect.arrayContaining(printsUnder(some))), 40);
});

it("the findings of bmctl documents do not depend on how they are split over files", async () => {
  const site = (name: string, net: string) =>
    bmctlFile({ name, net })
      .replace(`${net}.22`, `${net}.11`)
      .replace(`  clusterName: ${name}\n`, `  clusterName: ${name}\n  labels: { "bad key": a }\n`)
      .split("---\n");
  const [east, west] = [site("east", "10.40.1"), site("west", "10.41.1")];
  const stray = west[3].replace("name: workers", "name: stray").replace("clusterName: west", "clusterName: wset");
  const pools = [east[3], west[3], stray];
  const printsOf = async (places: number[]) => {
    const files = [east.slice(0, 3), west.slice(0, 3), [], []];
    places.forEach((place, at) => files[place].push(pools[at]));
    const texts = files.flatMap((documents, at) =>
      documents.length > 0 ? [[`${at}.yaml`, documents.join("---\n")]] : [],
    );
    const { findings } = await folderWith(Object.fromEntries(texts)).check(".");
    return findings.map(({ level, rule, fingerprint }) => `${level} ${rule} ${fingerprint}`).sort();
  };
  const together = await printsOf([0, 1, 1]);
  expect(new Set(together.map((print) => print.split(" ")[1]))).toEqual(
    new Set(["address-unique", "labels", "references"]),
  );
  const places = fc.array(fc.nat(3), { minLength: 3, maxLength: 3 });
  for (const split of fc.sample(places, { seed: 20261225, numRuns: 25 }))
    expect(await printsOf(split), String(split)).toEqual(together);
});

describe("a secret", () => {
  const baselineOf = async (name: string, content: unknown) => {
    const { run, read, check } = folderWith({ [name]: content });
    await run(`check ${name} --write-baseline b.json`);
    expect((await check(`${name} --config b.json`)).findings.map(({ waiver }) => Boolean(waiver))).toContain(true);
    return read("b.json");
  };
  const withLogin = (login: string) =>
    gkectlAdminFile().replace(/credentials:\n.*\n.*\n.*\n/, `credentials: ${login}\n`);

  it.each([
    ["a plan", (value: string) => planOf({ vmwareCluster: { [SERVICE_RANGE]: secret(`192.168.${value}.0/24`) } })],
    ["an export", (value: string) => exportOf({ vmwareCluster: { [SERVICE_RANGE]: secret(`192.168.${value}.0/24`) } })],
    ["a key", (value: string) => withLogin(`{username: bob, password:Hunter${value}}`)],
    ["a proxy", (value: string) => `${gkectlAdminFile()}proxy:\n  url: bob:Hunter${value}@proxy example\n`],
  ])("in %s leaves no trace in a baseline", async (_, fileWith) => {
    expect(await baselineOf("input", fileWith("240"))).toBe(await baselineOf("input", fileWith("241")));
  });

  it("keeps the waiver that was stored for it, until the baseline is written again", async () => {
    const hidden = planOf({ vmwareCluster: { [SERVICE_RANGE]: secret("192.168.240.0/24") } });
    // Earlier releases hashed a secret as they did a plain value.
    const old = await baselineOf("plan.json", planOf(OVERLAP));
    const { run, read, check } = folderWith({ "plan.json": hidden, "b.json": old });
    expect((await check("plan.json --config b.json")).status).toBe(0);
    await run("check plan.json --config b.json --write-baseline b.json");
    expect(JSON.parse(read("b.json"))).toEqual(JSON.parse(await baselineOf("plan.json", hidden)));
    expect(JSON.parse(read("b.json"))).not.toEqual(JSON.parse(old));
  });

  it.each(Object.keys(formats))("that became part of a key is not printed as %s", async (format) => {
    const { run } = folderWith({ "admin.yaml": withLogin("{username: bob, password:Hunter2}") });
    const { stdout } = await run(`check admin.yaml --verbose --format ${format}`);
    expect(stdout).toContain("unknown-keys");
    expect(stdout).not.toContain("Hunter2");
  });
});

describe("pruning", () => {
  const waivers = [{ resource: "shop", reason: "Agreed." }];
  const left = async (flags: string, config: object) => {
    const { run, read } = folderWith({ "now/a.yaml": bmctlFile(), "old/a.yaml": bmctlFile(), "c.json": config });
    const { stdout } = await run(`check now --config c.json ${flags}`.trim());
    await run(`check now --prune-baseline c.json ${flags}`.trim());
    const kept = Object.keys(JSON.parse(read("c.json"))).filter((id) => JSON.parse(read("c.json"))[id].waivers);
    return { kept, isRecommended: /unused|matched nothing/i.test(stdout) };
  };

  it("keeps a change rule's waiver until that rule has had a previous state", async () => {
    const config = { "immutable-fields": { waivers } };
    expect(await left("", config)).toEqual({ kept: ["immutable-fields"], isRecommended: false });
    expect(await left("--previous old", config)).toEqual({ kept: [], isRecommended: true });
  });

  it("keeps a waiver that a stricter option may need, and drops one of a rule that has none", async () => {
    expect((await left("", { "version-allowed": { waivers }, "auto-repair": { waivers } })).kept).toEqual([
      "version-allowed",
    ]);
  });
});
