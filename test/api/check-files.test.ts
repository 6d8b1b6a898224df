import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, it } from "vitest";
import { checkFiles, InputError, rules, type CheckFilesOptions } from "../../lib";
import { bmctlFile, gkectlAdminFile, gkectlUserFile, ipBlockFile } from "../cli/cluster-files";
import { folderWith, NOW } from "../cli/command";

const now = new Date(NOW);
const FIXTURES = resolve("test/fixtures/generated");

const fixtures = readdirSync(FIXTURES, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".json"));

it.each(fixtures)("gives the command's report, or its refusal, for %s", async (file) => {
  const { run, root } = folderWith();
  const { stdout, stderr } = await run(["check", "--format", "json", join(FIXTURES, file)]);
  const result = checkFiles([join(FIXTURES, file)], { now, cwd: root });
  if (stdout) expect(await result).toStrictEqual(JSON.parse(stdout));
  else await expect(result).rejects.toThrow(stderr.replace("gkeonprem-policy: ", "").trim());
});

it("gives the command's report under every option", async () => {
  const config = { "auto-repair": "mandatory" };
  const { run, root } = folderWith({
    "new/user.yaml": gkectlUserFile({ net: "10.20.1" }).replace("192.168.0.0/16", "172.20.0.0/16"),
    "new/ips.yaml": ipBlockFile(),
    "new/drafts/shop.yaml": bmctlFile({ pods: "10.96.0.0/16" }),
    "old/user.yaml": gkectlUserFile({ net: "10.20.1" }),
    "old/ips.yaml": ipBlockFile(),
    "admin.yaml": gkectlAdminFile(),
    "policy.json": config,
  });
  const line =
    "check new --format json --config policy.json --profile lab --inventory admin.yaml --previous old --exclude drafts --fail-on never";
  const printed = JSON.parse((await run(line)).stdout);
  const options = {
    profile: "lab",
    inventory: "admin.yaml",
    previous: ["old"],
    exclude: "drafts",
    failOn: "never",
    rules,
    now,
    cwd: root,
  } as const;
  expect(await checkFiles(["new"], { ...options, config })).toStrictEqual(printed);
  expect(await checkFiles("new", { ...options, config: "policy.json" })).toStrictEqual(printed);
  const found = printed.findings.map(({ rule }: { rule: string }) => rule);
  expect(found).toEqual(expect.arrayContaining(["immutable-fields", "address-conflict"]));
  expect(printed).toMatchObject({ verdict: "passed", inputs: ["new/ips.yaml", "new/user.yaml"] });
  expect(printed.findings[0].location.file).toBe("new/user.yaml");
});

it("takes an inventory as an object", async () => {
  const { run, root } = folderWith({ "a.yaml": bmctlFile({ name: "a" }), "b.yaml": bmctlFile({ name: "b" }) });
  const inventory = JSON.parse((await run("inventory a.yaml")).stdout);
  const { findings } = await checkFiles(["b.yaml"], {
    inventory,
    config: { fleet: { sites: [["*"]] } },
    now,
    cwd: root,
  });
  expect(new Set(findings.map(({ rule }) => rule))).toEqual(new Set(["address-conflict"]));
});

describe("rejects with an InputError", () => {
  it.each([
    [{ config: { "cidr-overlp": "disabled" } }, 'did you mean "cidr-overlap"'],
    [{ config: { "control-plane-ha": { minReplica: 1 } } }, "minReplicas"],
    [{ config: "missing.json" }, "no such file"],
    [{ config: 7 }, "an object or a path"],
    [{ profile: "labs" }, "production, lab, audit"],
    [{ profle: "lab" }, 'did you mean "profile"'],
    [{ now: NOW }, "a valid Date"],
    [{ now: new Date(NaN) }, "a valid Date"],
    [{ rules: [] }, "a list of rules"],
    [{ rules: [{ id: "mine" }] }, "defineRule"],
    [{ failOn: "error" }, "mandatory, advisory, never"],
    [{ previous: "missing" }, "no such file"],
    [{ inventory: { version: 2 } }, "is not an inventory"],
  ])("for %j", async (options, words) => {
    const result = checkFiles(["shop.yaml"], {
      cwd: folderWith({ "shop.yaml": bmctlFile() }).root,
      ...(options as CheckFilesOptions),
    });
    await expect(result).rejects.toThrow(InputError);
    await expect(result).rejects.toThrow(words);
  });

  it("for no paths", () => expect(checkFiles([])).rejects.toThrow(InputError));
});
