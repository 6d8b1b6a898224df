import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { terraformLocator } from "../../lib/findings/locations/terraform/locator";
import { Block } from "../../lib/model/block";
import type { Field } from "../../lib/model/field";
import { sensitive, UNKNOWN } from "../../lib/model/resource";
import type { Props } from "../../lib/util/objects";
import { folderWith } from "../cli/command";
import { fixture } from "../inputs/fixtures";
import { shown } from "./support";

const TYPE = "google_gkeonprem_vmware_cluster";
const resource = (body: string) => `resource "${TYPE}" "c" {\n${body}\n}\n`;

interface Case {
  readonly id?: string;
  readonly props?: Props;
  readonly field?: (root: Block) => Field<unknown>;
}

/** Where a field leads: by default `description`, planned as "x". */
async function find(files: Props, one: Case = {}): Promise<string | undefined> {
  const { id = `${TYPE}.c`, props = { description: "x" }, field: pick = (root) => root.text("description") } = one;
  const { root } = folderWith(files);
  const field = pick(Block.root({ id, type: TYPE, props }));
  const location = (await terraformLocator({ cwd: root, source: undefined }, [field]))?.(field);
  return shown(root, location)?.replace(`${root}/`, "");
}

describe("what OpenTofu planned", () => {
  const workspace = (name: string, folder = ".") => {
    const made = folderWith({ "plan.json": fixture(`terraform/${name}.plan.json`) });
    cpSync(join(__dirname, "../fixtures/terraform", name), made.path(folder), { recursive: true });
    return made;
  };

  it("leads through a module and for_each to the root's locals", async () => {
    const { findings } = await workspace("sites").check("plan.json");
    expect(findings.find(({ rule }) => rule === "cidr-overlap")).toMatchObject({
      location: { file: "main.tf", line: 11, column: 19 },
      related: [{ file: "plan.json", location: { file: "modules/cluster/main.tf", line: 10, column: 29 } }],
    });
  });

  it("leads to the same lines from a plan, a state and standard input", async () => {
    const { root, check, write, read } = workspace("fleet", "infra");
    write("state.json", fixture("terraform/fleet.state.json"));
    for (const input of ["plan.json", "state.json", "-"]) {
      const { findings } = await check(`${input} --source infra`, { input: read("plan.json") });
      expect(Object.fromEntries(findings.map(({ rule, location }) => [rule, shown(root, location)]))).toMatchObject({
        "address-conflict": 'infra/main.tf: "10.30.1.12"]',
        "cidr-overlap": 'infra/main.tf: "192.168.240.0/24"',
        "control-plane-ha": 'infra/modules/metal-cluster/main.tf: dynamic "node_configs" {',
        "version-format": 'infra/main.tf: "1.35"',
      });
    }
  });

  it("gives each of several workspaces the source beside its plan", async () => {
    const { check, write, read, path } = workspace("sites", "a");
    cpSync(path("a"), path("b"), { recursive: true });
    const renamed = (text: string) => text.replaceAll("south", "west").replaceAll("north", "east");
    write("a/plan.json", read("plan.json"));
    write("b/plan.json", renamed(read("plan.json")));
    write("b/main.tf", `\n${renamed(read("a/main.tf"))}`);
    const { findings } = await check("a/plan.json b/plan.json");
    expect(findings.filter(({ rule }) => rule === "cidr-overlap").map(({ location }) => location)).toEqual([
      { file: "a/main.tf", line: 11, column: 19 },
      { file: "b/main.tf", line: 12, column: 19 },
    ]);
  });

  it.each([
    ["is missing", ""],
    ["does not parse", 'module "site" {\n  source = [\n'],
    ["is not text", Buffer.from([...Buffer.from('module "site" {'), 0, 255, 254, 0])],
    ["is nested without end", `module "site" {\n  source = ${"[".repeat(8_000)}${"]".repeat(8_000)}\n}`],
    ["calls a module that is gone", 'module "site" {\n  source = "./gone"\n}'],
  ])("keeps its verdict when the source %s", async (_name, text) => {
    const { check, write, path } = workspace("sites");
    const before = await check("plan.json");
    write("main.tf", text);
    mkdirSync(path("folder.tf"));
    const { status, verdicts, findings } = await check("plan.json");
    expect({ status, verdicts }).toEqual({ status: 1, verdicts: before.verdicts });
    expect(findings.filter(({ location }) => location)).toEqual([]);
  });
});

describe("a reference", () => {
  it.each([
    ["local.a", 'a = local.b\nb = "x"'],
    ['local.a["k"][1].b', 'a = { "k" : [0, {\nb = "x"\n}] }'],
    ["local.a.0", 'a = [ # first\n"x"\n]'],
    ['"${local.a}"', 'a = ("x"\n)'],
    ["local.a[local.k]", 'k = "b"\na = {\nb = "x"\n}'],
  ])("is followed in %s", async (expression, locals) => {
    const files = { "main.tf": resource(`description = ${expression}`), "locals.tf": `locals {\n${locals}\n}` };
    expect(await find(files)).toBe('locals.tf: "x"');
  });

  it.each([
    ["another value", "local.a", 'a = "y"'],
    ["a function", "lower(local.a)", 'a = "x"'],
    ["a template", '"${local.a}${local.b}"', 'a = "x"\nb = ""'],
    ["a condition", "true ? local.a : local.a", 'a = "x"'],
    ["a splat", "local.a[*].b", 'a = [{ b = "x" }]'],
    ["a computed key", "local.a.b", 'a = { (b) = "x" }'],
    ["a cycle", "local.a", "a = local.b\nb = local.a"],
    ["a cycle that branches", "local.a", "a = local.a[local.a][local.a]"],
    ["another resource", "a.b", 'b = "x"'],
  ])("stops at the attribute for %s", async (_name, expression, locals) => {
    const files = { "main.tf": resource(`description = ${expression}`), "locals.tf": `locals {\n${locals}\n}` };
    expect(await find(files)).toBe(`main.tf: description = ${expression}`);
  });

  it.each([
    [String.raw`"a\"\u00E9\n$${"${b}"}"`, 'a"é\n${b}'],
    ["-1", -1],
    ['"3"', 3],
    ["true", "true"],
    ["null", undefined],
    ['"x"', sensitive("x")],
  ])("compares %s as Terraform reads it", async (literal, description) => {
    expect(await find({ "main.tf": resource(`description = ${literal}`) }, { props: { description } })).toBe(
      `main.tf: ${literal}`,
    );
  });

  it("stops at the attribute of an unknown value", async () => {
    const files = { "main.tf": resource("description = null") };
    expect(await find(files, { props: { description: UNKNOWN } })).toBe("main.tf: description = null");
  });

  it.each([
    ['["a", lower("B")]', 'main.tf: ["a", lower("B")] }'],
    ['["b", "a"]', "main.tf: servers = local.a"],
    ['["a"]', "main.tf: servers = local.a"],
    ['[lower("A"), lower("B")]', "main.tf: servers = local.a"],
  ])("leads to the list %s only if its literals agree", async (list, expected) => {
    const files = { "main.tf": `${resource("servers = local.a")}locals { a = ${list} }` };
    expect(await find(files, { props: { servers: ["a", "b"] }, field: (root) => root.texts("servers").field })).toBe(
      expected,
    );
  });

  it("leads to the entry of a label", async () => {
    const files = { "main.tf": resource('labels = {\na = "1"\n"b.c/d" = "2"\n}') };
    const field = (root: Block) => root.map("labels").items[1];
    expect(await find(files, { props: { labels: { a: "1", "b.c/d": "2" } }, field })).toBe('main.tf: "2"');
  });

  it.each([
    ['["a.\\"]"]', 'for_each = {\nb = "x" # b\n"a.\\"]" = "x"\n}\ndescription = each.value', '"x"'],
    ['["x"]', "for_each = {\nx = 1\n}\ndescription = each.key", "x = 1"],
    ['["k"]', 'for_each = toset(["k"])\ndescription = {\nk = "x"\n}[each.key]', '"x"'],
    ["[1]", 'count = 2\ndescription = ["x", "x"][count.index]', '"x"][count.index]'],
  ])("takes the instance %s from the address", async (key, body, expected) => {
    expect(await find({ "main.tf": resource(body) }, { id: `${TYPE}.c${key}` })).toBe(`main.tf: ${expected}`);
  });
});

describe("a variable", () => {
  const main = `${resource("name = var.n\ndescription = var.d")}variable "d" { default = "x" }`;
  const props = { name: "prod", description: "x" };
  const [X, Y] = ['d = "x"', 'd = "y"'];

  it.each([
    [{}, 'main.tf: "x" }'],
    [{ "terraform.tfvars": X, "example.tfvars": X }, 'terraform.tfvars: "x"'],
    [{ "terraform.tfvars": X, "a.auto.tfvars": X, "b.auto.tfvars": X }, 'b.auto.tfvars: "x"'],
    [{ "terraform.tfvars": Y }, "main.tf: description = var.d"],
    [{ "terraform.tfvars": Y, "dev.tfvars": Y, "envs/prod.tfvars": X }, 'envs/prod.tfvars: "x"'],
    [{ "terraform.tfvars": Y, "dev.tfvars": X, "prod.tfvars": X }, "main.tf: description = var.d"],
    [{ "dev.tfvars": `n = "dev"\n${X}`, "prod.tfvars": `n = "prod"\n${X}` }, 'prod.tfvars: "x"'],
    [{ "terraform.tfvars": Y, "dev.tfvars": `n = "dev"\n${X}` }, "main.tf: description = var.d"],
    [{ "terraform.tfvars": Y, "other/main.tf": "", "other/terraform.tfvars": X }, "main.tf: description = var.d"],
  ])("is looked up in %j", async (files, expected) => {
    expect(await find({ "main.tf": main, ...files }, { props })).toBe(expected);
  });
});

describe("a module", () => {
  const id = `module.a.module.b[0].${TYPE}.c`;

  it("is followed through another, and does not see the root's variable files", async () => {
    const files = {
      "main.tf": 'module "a" { source = "./a" }',
      "terraform.tfvars": 'd = "x"',
      "a/main.tf": 'variable "d" { default = "x" }\nmodule b {\nsource = "../b"\ncount = 1\nd = var.d\n}',
      "b/main.tf": resource("description = var.d"),
    };
    expect(await find(files, { id })).toBe('a/main.tf: "x" }');
  });

  it("from a registry ends at its call", async () => {
    const call = 'module "a" { source = "acme/cluster/google" }';
    expect(await find({ "main.tf": call }, { id })).toBe(`main.tf: ${call}`);
  });
});

describe("blocks", () => {
  const plain = (ip: string) => `ips { ip = "${ip}" }\n`;
  const dynamic = (over: string) => `dynamic "ips" {\nfor_each = ${over}\ncontent { ip = ips.value }\n}\n`;
  const props = { ips: ["a", "b", "c", "d"].map((ip) => ({ ip })) };
  const each = (body: string, key = "ip") =>
    Promise.all(
      props.ips.map(async (_, index) => {
        const field = (root: Block) => root.blocks("ips", (one) => one.text(key)).known[index];
        return (await find({ "main.tf": resource(body) }, { props, field }))?.replace("main.tf: ", "");
      }),
    );

  it("are counted from both ends around a dynamic one", async () => {
    const body = plain("a") + dynamic("f()") + plain("d");
    expect(await each(body)).toEqual(['"a" }', "ip = ips.value }", "ip = ips.value }", '"d" }']);
    expect(await each(body, "hostname")).toEqual([
      'ips { ip = "a" }',
      'dynamic "ips" {',
      'dynamic "ips" {',
      'ips { ip = "d" }',
    ]);
  });

  it("follow an iterator over a map in the order of its keys", async () => {
    const body = `${plain("a")}dynamic "ips" {\nfor_each = {\nz = "d"\nx = "b"\ny = "c"\n}\niterator = it\ncontent { ip = it.value }\n}`;
    expect(await each(body)).toEqual(['"a" }', '"b"', '"c"', '"d"']);
  });

  it("are told by their values between two dynamic ones", async () => {
    expect(await each(dynamic("f()") + plain("b") + dynamic('["c", "d"]'))).toEqual([
      `resource "${TYPE}" "c" {`,
      '"b" }',
      '"c", "d"]',
      '"d"]',
    ]);
  });

  it("stand for what is left out of them", async () => {
    const field = (root: Block) => root.at("vcenter.inner").text("folder");
    expect(await find({ "main.tf": resource("vcenter {}") }, { props: { vcenter: [{}] }, field })).toBe(
      "main.tf: vcenter {}",
    );
  });
});

describe("files", () => {
  it("are overridden, attribute by attribute and block type by block type", async () => {
    const files = {
      "a_override.tf": resource('description = "x"\nvcenter {}'),
      "main.tf": resource('description = "x"\nlocation = "y"\nvcenter { folder = "f" }'),
    };
    const props = { description: "x", location: "y", vcenter: [{}] };
    expect(await find(files, { props })).toBe('a_override.tf: "x"');
    expect(await find(files, { props, field: (root) => root.text("location") })).toBe('main.tf: "y"');
    expect(await find(files, { props, field: (root) => root.block("vcenter").text("folder") })).toBe(
      "a_override.tf: vcenter {}",
    );
  });

  it("of OpenTofu hide those of the same name", async () => {
    const files = { "main.tofu": resource(""), "main.tf": resource('description = "x"') };
    expect(await find(files)).toBe(`main.tofu: resource "${TYPE}" "c" {`);
  });

  it("may have a byte order mark, CRLF and any characters", async () => {
    const text = `\uFEFFlocals { a = ["é😀", "x"] }\n${resource("description = local.a[1]")}`;
    expect(await find({ "main.tf": text.replaceAll("\n", "\r\n") })).toBe('main.tf: "x"] }');
  });

  it("that do not parse cost only what they hold", async () => {
    const files = { "main.tf": resource("description = local.a"), "locals.tf": 'locals { a = "x"' };
    expect(await find(files)).toBe("main.tf: description = local.a");
  });

  it("of another workspace with the same address are not used", async () => {
    const files = { "main.tf": resource('name = "dev"\ndescription = "x"') };
    expect(await find(files, { props: { name: "prod", description: "x" } })).toBeUndefined();
  });

  it("that lack the resource need no parser", async () => {
    const { root } = folderWith({ "main.tf": `resource "${TYPE}" "c2" {}` });
    const field = Block.root({ id: `${TYPE}.c`, type: TYPE, props: {} });
    expect(await terraformLocator({ cwd: root, source: undefined }, [field])).toBeUndefined();
  });
});
