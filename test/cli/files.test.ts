import { truncateSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { MAX_BYTES } from "../../lib/io/files";
import { MAX_NESTING } from "../../lib/io/json";
import { expectRefusal, folderWith } from "./command";
import { CONTROL_PLANE_VIP, exportOf, OVERLAP, planOf, VALID } from "./documents";

const BOM = "\ufeff";
const pretty = (value: unknown) => `${JSON.stringify(value, undefined, 2)}\n`;
const crlf = (text: string) => text.replaceAll("\n", "\r\n");
const utf16 = (text: string) => Buffer.from(BOM + crlf(text), "utf16le");

describe("files as people save them", () => {
  it.each<[string, (text: string) => string | Buffer]>([
    ["a byte order mark", (text) => BOM + text],
    ["CRLF", crlf],
    ["the UTF-16 that PowerShell writes", utf16],
    ["big-endian UTF-16", (text) => utf16(text).swap16()],
  ])("reads a plan, a config and an inventory with %s like clean ones", async (_, save) => {
    const { run, write, check } = folderWith({ "admin.json": exportOf({ vmwareAdminCluster: {} }) });
    const files = {
      "plan.json": pretty(planOf({ vmwareCluster: { ...OVERLAP.vmwareCluster, [CONTROL_PLANE_VIP]: "10.20.1.10" } })),
      "config.json": pretty({ "cidr-overlap": { waivers: [{ resource: "*", reason: "Zürich’s old range" }] } }),
      "inventory.json": (await run("inventory admin.json")).stdout,
    };
    const line = "plan.json --config config.json --inventory inventory.json";
    for (const [name, text] of Object.entries(files)) write(name, text);
    const clean = await check(line);
    expect(clean.verdicts).toEqual(expect.arrayContaining(["mandatory address-conflict", "advisory cidr-overlap"]));
    for (const [name, text] of Object.entries(files)) write(name, save(text));
    expect(await check(line)).toEqual(clean);
  });

  it("reads UTF-16 from standard input", async () => {
    const input = utf16(pretty(exportOf(OVERLAP)));
    expect((await folderWith().check("-", { input })).verdicts).toEqual(["mandatory cidr-overlap"]);
  });
});

describe("forms that are easy to pass over", () => {
  const [change] = planOf(OVERLAP).resource_changes;
  const line = (plan: unknown) => `${JSON.stringify(plan)}\n`;

  it.each([
    ["a plan with a map key @level", line({ variables: { log: { value: { "@level": "info" } } }, ...planOf(OVERLAP) })],
    ["Terraform JSON in its array form", { resource: [{ [change.type]: [{ apps: [change.change.after] }] }] }],
    ["a deferred change", { ...planOf({}), deferred_changes: [{ reason: "absent_prereq", resource_change: change }] }],
    ["one plan on each line", line(planOf({ bareMetalAdminCluster: {} })) + line(planOf(OVERLAP))],
  ])("finds the fault in %s", async (_, given) => {
    expect((await folderWith({ given }).check("given")).verdicts).toEqual(["mandatory cidr-overlap"]);
  });

  it.each([
    [OVERLAP, 1, "mandatory cidr-overlap"],
    [{ vmwareCluster: {} }, 2, "Checked 1 resource: no findings."],
  ])("checks what a failed preview lists, and never passes it (%#)", async (fleet, expected, text) => {
    const steps = exportOf(fleet).deployment.resources.map((newState) => ({
      op: "create",
      urn: newState.urn,
      newState,
    }));
    const given = { steps, diagnostics: [{ severity: "error", message: "preview failed" }] };
    const { status, stdout } = await folderWith({ given }).run("check given");
    expect(status).toBe(expected);
    expect(stdout).toContain(text);
    expect(stdout).toContain("given is a preview that failed");
  });

  it("blocks workers whose memory was given in GiB", async () => {
    const given = exportOf({ vmwareNodePool: { "config.memoryMb": 32 } });
    expect((await folderWith({ given }).check("given")).verdicts).toEqual(["mandatory machine-size"]);
  });
});

describe("bad files", () => {
  const HCL = 'resource "google_gkeonprem_vmware_cluster" "apps" {\n  name = "apps"\n}\n';
  const EVENTS = '{"@level":"info","@message":"OpenTofu 1.10.0","type":"version"}\n{"@level":"info"}\n';

  it.each<[string, unknown, string]>([
    ["an empty file", "", "is empty"],
    ["a byte order mark and a blank line", utf16("\n"), "is empty"],
    ["a cut-off plan", pretty(planOf(VALID)).slice(0, 2000), "is cut off"],
    ["prose", "Remember to renew the certificates.", "is not valid JSON"],
    ["a picture", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), "is not valid JSON"],
    ["a stray comma", '{\n  "version": 3,\n}\n', "(line 3)"],
    ["unrelated JSON", { name: "fleet", version: "1.0.0" }, "not a Terraform plan"],
    ["an empty object", {}, "not a Terraform plan"],
    ["a list", [{ name: "fleet" }], "not a Terraform plan"],
    ["null", "null", "no bmctl or gkectl file"],
    ["a plan that failed", { ...planOf(VALID), errored: true }, "errored: true"],
    ["a plan of a later major format", { ...planOf(VALID), format_version: "2.0" }, 'format version "2.0"'],
    ["a binary plan", Buffer.from("504b030414000800", "hex"), "terraform show -json"],
    ["HCL", HCL, "terraform show -json"],
    ["the event stream of plan -json", EVENTS, "terraform show -json"],
    ["the event stream in UTF-16", utf16(EVENTS), "terraform show -json"],
  ])("refuses %s in one line", async (_, content, cause) => {
    expectRefusal(await folderWith({ given: content }).run("check given"), "given: ", cause);
  });

  it.each([
    ["check missing.json", "missing.json: no such file"],
    ["check valid.json --config .", ".: is a folder"],
    ["check -", "stdin: is empty"],
    ["check valid.json --config missing.json", "missing.json: no such file"],
    ["inventory missing.json", "missing.json: no such file"],
  ])("refuses %s", async (line, message) => {
    expectRefusal(await folderWith({ "valid.json": planOf(VALID) }).run(line, { input: "" }), message);
  });

  it("quotes nothing of a file that does not parse", async () => {
    const outcome = await folderWith({ "plan.json": '{"password": hunter2}' }).run("check plan.json");
    expectRefusal(outcome, "is not valid JSON");
    expect(outcome.stderr).not.toContain("hunter2");
  });

  it("spells out escapes and newlines in a file's name", async () => {
    expectRefusal(await folderWith().run(["check", "a\x1b[2J\nb"]), "a\\u001b[2J\\u000ab");
  });
});

describe("limits", () => {
  it.each(["check huge.json", "check valid.json --config huge.json", "check valid.json --inventory huge.json"])(
    "%s names the limit on size",
    async (line) => {
      const { run, path } = folderWith({ "huge.json": "", "valid.json": planOf(VALID) });
      truncateSync(path("huge.json"), MAX_BYTES + 1);
      expectRefusal(await run(line), "huge.json", "limit of 500 MiB");
    },
  );

  const nested = (levels: number) =>
    `{"variables":${"[".repeat(levels - 1)}${"]".repeat(levels - 1)},${JSON.stringify(planOf(OVERLAP)).slice(1)}`;

  it("reads a plan that is nested to the limit", async () => {
    expect((await folderWith({ "plan.json": nested(MAX_NESTING) }).check("plan.json")).status).toBe(1);
  });

  it.each([MAX_NESTING + 1, 1_000_000])("names the limit on nesting at %i levels", async (levels) => {
    expectRefusal(
      await folderWith({ "plan.json": nested(levels) }).run("check plan.json"),
      "plan.json",
      "limit of 256",
    );
  });

  it("does not count brackets in a string as nesting", async () => {
    const plan = planOf({ vmwareCluster: { description: `\\"${"[".repeat(1000)}` } });
    expect((await folderWith({ "plan.json": plan }).check("plan.json")).status).toBe(0);
  });
});
