import { expect, it } from "vitest";
import { formats } from "../../lib/report/formats";
import { folderWith } from "./command";
import { changeOf, CONTROL_PLANE_VIP, exportOf, planOf, secret, SERVICE_RANGE } from "./documents";

/** Each secret breaks a rule, so that there is a message to give it away. */
const FLEET = {
  vmwareAdminCluster: {
    "proxy.url": "http://operator:hunter2@192.168.7.7:3128 ",
    "vcenter.address": "https://operator:hunter2@192.168.7.8",
    enableAdvancedCluster: true,
  },
  vmwareCluster: { [SERVICE_RANGE]: secret("192.168.213.0/24"), name: "vsphere-apps" },
  vmwareNodePool: { "config.labels": { team: secret("hunter2 hunter2") } },
  bareMetalAdminCluster: { [CONTROL_PLANE_VIP]: secret("10.30.2.213"), "proxy.uri": "operator:hunter2@proxy:3128" },
  bareMetalCluster: {
    [CONTROL_PLANE_VIP]: secret("10.30.2.213"),
    "proxy.uri": "http://operator:hunter2/@:hunter2@proxy.example.com:3128",
  },
};
const SECRETS = /hunter2|operator|\.213\b/;

it.each([
  ["a plan", planOf],
  ["an export", exportOf],
])(
  "prints no sensitive value or proxy credential of %s in any report, inventory or baseline",
  async (_, documentOf) => {
    const { run, check, read } = folderWith({ "in.json": documentOf(FLEET) });
    expect((await check("in.json")).verdicts).toEqual(
      expect.arrayContaining(
        ["address-conflict", "cidr-overlap", "labels", "proxy"].map((rule) => `mandatory ${rule}`),
      ),
    );
    const lines = [
      ...Object.keys(formats).map((format) => `check in.json --format ${format}`),
      "inventory in.json",
      "check in.json --write-baseline baseline.json --verbose",
    ];
    for (const line of lines) {
      const { stdout, stderr } = await run(line);
      expect(stdout, line).toContain("vsphere-apps");
      expect(stdout + stderr, line).not.toMatch(SECRETS);
    }
    expect(read("baseline.json")).not.toMatch(SECRETS);
  },
);

it.each(["", "https://"])(
  "prints no password of a registry address that changes, under the scheme %j",
  async (scheme) => {
    const admin = (address: string) => ({
      vmwareAdminCluster: { privateRegistryConfig: { address: scheme + address } },
    });
    const plan = changeOf(
      ["update"],
      admin("operator:hunter2@old.example.com:443"),
      admin("operator:hunter2@new.example.com"),
    );
    const { run } = folderWith({ "in.json": plan });
    expect((await run("check in.json")).stdout).toContain('from "old.example.com:443" to "new.example.com"');
    for (const line of ["check in.json", "check in.json --format json", "inventory in.json"])
      expect((await run(line)).stdout, line).not.toMatch(SECRETS);
  },
);
