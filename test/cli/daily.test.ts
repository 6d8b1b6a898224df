import { describe, expect, it } from "vitest";
import { messageOf } from "../../lib/findings/message";
import { unknown } from "../../lib/testing";
import { bmctlFile, gkectlUserFile, ipBlockFile } from "./cluster-files";
import { expectRefusal, folderWith } from "./command";
import { planOf, VALID } from "./documents";

const OVERLAP = "10.96.0.0/16";
const store = (index: number, pods = OVERLAP) => bmctlFile({ name: `store-${index}`, net: `10.40.${index}`, pods });
const stores = (amount: number, pods?: string) =>
  Object.fromEntries(Array.from({ length: amount }, (_, at) => [`stores/${at + 1}.yaml`, store(at + 1, pods)]));
const linesOf = (text: string) => text.trimEnd().split("\n");

describe("thirty stores under a baseline", () => {
  it.each(["text", "github"])("take a few lines of %s, and --verbose shows the rest", async (format) => {
    const { run } = folderWith(stores(30));
    await run("check stores --write-baseline policy.json");
    const line = `check stores --config policy.json --format ${format}`;
    const { stdout } = await run(line);
    expect(linesOf(stdout).length).toBeLessThanOrEqual(6);
    expect(stdout).toContain("30 findings are waived");
    expect((await run(`${line} --verbose`)).stdout.match(/\[finding /g)).toHaveLength(30);
  });

  it("take no more once they are repaired", async () => {
    const { run, write } = folderWith(stores(30));
    await run("check stores --write-baseline policy.json");
    for (const [name, text] of Object.entries(stores(30, "192.168.0.0/16"))) write(name, text);
    expect(linesOf((await run("check stores --config policy.json")).stdout)).toEqual([
      "Passed.",
      expect.stringContaining("30 waivers match no finding"),
      expect.stringContaining("Checked 60"),
    ]);
  });
});

it.each(["text", "markdown"])("%s prints a repeated fault once, with its places in natural order", async (format) => {
  const { run } = folderWith(stores(12));
  const placesWith = async (flags: string) => {
    const { stdout } = await run(`check stores --format ${format}${flags}`);
    expect(stdout.match(/overlaps/g)).toHaveLength(1);
    return [...stdout.match(/(?<=\/store-)\d+/g)!.map(Number), ...(stdout.match(/and 7 more/) ?? [])];
  };
  expect(await placesWith("")).toEqual([1, 2, 3, 4, 5, "and 7 more"]);
  expect(await placesWith(" --verbose")).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]);
});

describe("what was not checked", () => {
  const plan = planOf({ ...VALID, vmwareCluster: { networkConfig: unknown } });

  it.each(["text", "markdown", "html", "github", "junit", "gitlab"])("is in the verdict of %s", async (format) => {
    expect((await folderWith({ "plan.json": plan }).run(`check plan.json --format ${format}`)).stdout).toContain(
      "Passed, but 1 of 6 resources was not fully checked.",
    );
  });

  const cdktf = { "//": { metadata: {} }, module: { site: { source: "./site" } } };
  it.each([
    ["a preview without its unchanged resources", "more.json", { steps: [], changeSummary: { same: 3 } }],
    ["one page of a list", "more.json", { bareMetalClusters: [], nextPageToken: "next" }],
    ["a list without a location", "more.json", { bareMetalClusters: [], unreachable: ["us-west1"] }],
    ["CDKTF output that calls a module", "cdk.tf.json", cdktf],
    ["Terraform source in a folder", "stores/main.tf", 'resource "google_gkeonprem_vmware_cluster" "a" {}'],
  ])("includes %s", async (_, file, content) => {
    const { run } = folderWith({ ...stores(1, "192.168.0.0/16"), [file]: content });
    const line = `check stores ${file.startsWith("stores") ? "" : `${file} `}--format`;
    expect((await run(`${line} text`)).stdout).toMatch(/^Passed, but 1 file was not fully checked\.\n/);
    expect((await run(`${line} html`)).stdout).toMatch(
      /<header class="advisory">.*went unchecked<\/a> in .*<\/header>/s,
    );
    expect(JSON.parse((await run(`${line} json`)).stdout).summary.partlyCheckedFiles).toEqual([
      expect.stringContaining(file.split("/").at(-1)!),
    ]);
  });

  it("is there when not-checked is off", async () => {
    const { run } = folderWith({ "plan.json": plan, "policy.json": { "not-checked": "disabled" } });
    expect((await run("check plan.json --config policy.json")).stdout).toMatch(/^Passed, but 1 of 6/);
  });

  it("lists its rules in JSON and under --verbose alone", async () => {
    const { run, check } = folderWith({ "plan.json": plan });
    const [{ rules, message }] = (await check("plan.json")).findings;
    expect(rules).toEqual(expect.arrayContaining(["cidr-overlap", "static-ip-capacity"]));
    expect(message).toContain(`by ${rules!.length} rules`);
    expect((await run("check plan.json")).stdout).not.toContain("cidr-overlap");
    expect((await run("check plan.json --verbose")).stdout).toContain(rules!.join(", "));
  });

  it("names an admin cluster that is not in sight in a plain sentence", async () => {
    const { stdout } = await folderWith({ "plan.json": planOf({ vmwareCluster: {} }) }).run("check plan.json");
    expect(stdout).toMatch(
      /^The admin cluster "vsphere-admin" is not in sight, so user cluster "vsphere-apps".* was not compared with it\.$/m,
    );
  });
});

it("no message is longer than 400 characters, and each keeps its fix", async () => {
  const long = "a-very-long-name".repeat(9);
  const config = { names: { waivers: [{ resource: "*", reason: "Because. ".repeat(99) }] } };
  const text = gkectlUserFile({ name: long })
    .replace("192.168.0.0/16", "10.20.0.0/16")
    .replace("name: workers", `name: ${long}`);
  const { findings } = await folderWith({ "a.yaml": text, "ips.yaml": ipBlockFile(), "policy.json": config }).check(
    "a.yaml --config policy.json",
  );
  expect(Math.max(...findings.map(({ message }) => message.length))).toBeLessThanOrEqual(400);
  expect(findings.some(({ message }) => message.includes("…"))).toBe(true);
  for (const { message, fix, edits } of findings) expect(message).toContain(edits ? edits[0].value : fix);
});

describe("a message", () => {
  const parts = (fault: string, reason?: string) => ({
    fault,
    fix: "Mend it.",
    remarks: reason ? ["Waived:"] : [],
    reason,
  });

  it("is whole at 400 characters, and cut between words at 401", () => {
    const fault = `${"10.40.1.11 ".repeat(35)}clash.`;
    expect(messageOf(parts(fault))).toHaveLength(400);
    expect(messageOf(parts(fault))).toBe(`${fault} Mend it.`);
    expect(messageOf(parts(`1${fault}`))).toMatch(/ 10\.40\.1\.11 … Mend it\.$/);
  });

  it("gives up a waiver's reason before its fault", () => {
    const fault = `${"word ".repeat(50)}end.`;
    const message = messageOf(parts(fault, "Because. ".repeat(99)));
    expect(message).toMatch(new RegExp(`^${fault} Mend it. Waived: (Because. )+…$`));
    expect(message.length).toBeLessThanOrEqual(400);
  });
});

it("names the clusters of a note in natural order", async () => {
  const { run } = folderWith({
    ...stores(12),
    "policy.json": { "address-plan": { plans: [{ resource: "store-1" }] } },
  });
  expect((await run("check stores --config policy.json")).stdout).toMatch(
    /passed over .*"store-2", .*"store-3", .*"store-4" and 8 more, since no plan matches\.$/m,
  );
});

it("gives each place of a repeated fault the value that it needs", async () => {
  const plans = [1, 2, 3, 4].map((one) => ({ resource: `store-${one}`, pods: [`10.20${one}.0.0/16`] }));
  const { run } = folderWith({ ...stores(4, "192.168.0.0/16"), "policy.json": { "address-plan": { plans } } });
  const { stdout } = await run("check stores --config policy.json");
  expect(stdout.match(/(?<=Use |needs )\S+\/16/g)).toEqual(plans.flatMap(({ pods }) => pods));
});

describe("a baseline", () => {
  async function secondDay() {
    const folder = folderWith(stores(3));
    await folder.run("check stores --write-baseline policy.json");
    folder.write("stores/1.yaml", store(1, "192.168.0.0/16"));
    folder.write("stores/2.yaml", store(4));
    return folder;
  }
  const waived = (text: string) =>
    JSON.parse(text)["cidr-overlap"].waivers.map(({ resource }: { resource: string }) => resource);

  it.each(["--config policy.json ", ""])(
    "is pruned by `%s--prune-baseline`, which waives nothing new",
    async (config) => {
      const { run, read } = await secondDay();
      const { status, stdout } = await run(`check stores ${config}--prune-baseline policy.json`);
      expect([status, waived(read("policy.json"))]).toEqual([1, ["store-2", "store-3"]]);
      expect(stdout).toContain("adds 0 waivers, keeps 2 waivers (cidr-overlap 2) and drops 1 waiver (cidr-overlap 1)");
      expect(stdout).toContain('gone or in another input: "store-2" (cidr-overlap).');
    },
  );

  it.each([
    ["--prune-baseline policy.json", ["store-2", "store-3"]],
    ["--config policy.json --write-baseline policy.json --prune", ["store-3"]],
  ])("after `%s`, with a cluster that the previous state shows as removed, holds %j", async (flags, left) => {
    const { run, read, write } = folderWith(stores(3));
    await run("check stores --write-baseline policy.json");
    write("today/1.yaml", store(1, "192.168.0.0/16"));
    write("today/3.yaml", store(3));
    const { stdout } = await run(`check today --previous stores ${flags}`);
    expect(waived(read("policy.json"))).toEqual(left);
    expect(stdout.includes('gone or in another input: "store-2"')).toBe(left.includes("store-2"));
  });

  it("names all the resources that are gone in one line", async () => {
    const { run } = folderWith(stores(12));
    await run("check stores --write-baseline policy.json");
    const lines = linesOf((await run("check stores/1.yaml --prune-baseline policy.json")).stdout);
    expect(lines.map((line) => line.match(/"store-\d+"/g)?.length).filter(Boolean)).toEqual([11]);
  });

  it.each([
    ["address-plan", { plans: [{ pods: ["172.24.0.0/14"] }] }, { plans: [] }],
    ["reserved-ranges", { ranges: [{ name: "VPN", cidr: "192.168.0.0/24" }] }, { ranges: [] }],
  ])("keeps the waivers of %s when it is pruned without that rule's options", async (rule, options, emptied) => {
    const { run, write } = folderWith({
      ...stores(1, "192.168.0.0/16"),
      "org.json": { [rule]: options },
      "b.json": {},
    });
    const both = "check stores --config org.json --config b.json";
    await run(`${both} --write-baseline b.json`);
    expect((await run("check stores --prune-baseline b.json")).stdout).toContain(
      `may have had options that this run does not give it: "store-1" (${rule})`,
    );
    expect((await run(both)).status).toBe(0);
    write("org.json", JSON.stringify({ [rule]: emptied }));
    expect((await run(`${both} --prune-baseline b.json`)).stdout).toContain("drops 0 waivers");
    write("org.json", JSON.stringify({ [rule]: options }));
    for (const [file, text] of Object.entries(stores(1, "172.24.0.0/16"))) write(file, text);
    expect((await run(`${both} --prune-baseline b.json`)).stdout).toContain("drops 1 waiver");
  });

  it("says what --write-baseline adds", async () => {
    const { stdout } = await (
      await secondDay()
    ).run("check stores --config policy.json --write-baseline policy.json --prune");
    expect(stdout).toContain(
      "adds 1 waiver (cidr-overlap 1), keeps 2 waivers (cidr-overlap 2) and drops 1 waiver (cidr-overlap 1)",
    );
  });

  it("waives only what blocks under --blocking-only", async () => {
    const { check } = folderWith({
      "a.yaml": store(1).replace("  storage:", "  bypassPreflightCheck: true\n  storage:"),
    });
    const { findings } = await check("a.yaml --write-baseline policy.json --blocking-only");
    expect(findings.map(({ rule, waiver }) => [rule, waiver !== undefined])).toEqual([
      ["cidr-overlap", true],
      ["skipped-preflight", false],
    ]);
  });

  it.each([
    ["--blocking-only", "goes with --write-baseline"],
    ["--prune-baseline a.json --write-baseline b.json", "either"],
    ["--prune-baseline missing.json", "no such file"],
    ["--prune-baseline stores/1.yaml", "1.yaml"],
  ])("refuses %s", async (flags, words) =>
    expectRefusal(await folderWith(stores(1)).run(`check stores ${flags}`), words),
  );
});
