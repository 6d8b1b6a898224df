import { stripVTControlCharacters } from "node:util";
import { describe, expect, it } from "vitest";
import { formats } from "../../lib/report/formats";
import { resourcesOf } from "../../lib/testing";
import { printable } from "../../lib/util/printable";
import { exportOf, NO_REPAIR, OVERLAP, planOf, VALID } from "../cli/documents";
import { MARKUP, mixedReport, reportHolding, reportOf, reportOn } from "./reports";

describe("every format", () => {
  const each = it.each(Object.entries(formats));

  each("%s says how many resources were checked, also when none was", (name, render) => {
    const said = (amount: number) => (name === "json" ? `"resources": ${amount}` : `Checked ${amount} resources`);
    expect(render(reportOf(VALID))).toContain(said(6));
    expect(render(reportOf({}))).toContain(said(0));
  });

  each("%s holds each finding's rule and fingerprint, the notes and the unused waivers", (_, render) => {
    const report = { ...mixedReport(), verbose: true };
    const words = report.findings.flatMap(({ rule, fingerprint }) => [rule, fingerprint]);
    expect(words).toHaveLength(6);
    for (const word of [...words, "calls 1 module"]) expect(render(report)).toContain(word);
    expect(render(report)).toMatch(/(?:unusedWaivers[^]*|waiver.*)vsphere-workers/i);
  });

  each("%s holds no character that a terminal acts on", (_, render) => {
    const output = render(reportHolding(MARKUP["terminal escapes"] + MARKUP.newlines));
    expect(output).toContain("u001b");
    expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Cs}\u2028\u202e\uffff]/u);
  });
});

describe("text", () => {
  it("tells mandatory, advisory and waived findings apart, and ends with the summary", () => {
    const text = formats.text({ ...mixedReport(), verbose: true });
    expect(text.match(/^ {2}\w+ [\w-]+/gm)).toEqual([
      "  mandatory cidr-overlap",
      "  advisory auto-repair",
      "  waived proxy",
    ]);
    expect(text).toMatch(/^Blocked by 1 finding\.\n/);
    expect(text).toMatch(/\nChecked 6 resources: 1 mandatory, 2 advisory \(1 waived\)\. \d+ rules ran\.\n$/);
  });

  it("is the same in colour", () => {
    const coloured = formats.text({ ...mixedReport(), colour: true });
    expect(coloured).toContain("\x1b[31mmandatory\x1b[0m");
    expect(stripVTControlCharacters(coloured)).toBe(formats.text(mixedReport()));
  });

  it("lets no name or value start a line of its own", () => {
    const text = formats.text(reportHolding(MARKUP.newlines));
    expect(text).toContain(printable(MARKUP.newlines));
    expect(text).not.toMatch(/^(# b|::error::)/m);
  });
});

describe("JSON", () => {
  it.each([
    [
      exportOf,
      "urn:pulumi:test::fleet::gcp:gkeonprem/vMwareCluster:VMwareCluster::vsphere-apps",
      "networkConfig.serviceAddressCidrBlocks[0]",
    ],
    [planOf, "google_gkeonprem_vmware_cluster.vsphere-apps", "network_config[0].service_address_cidr_blocks[0]"],
  ])("names the resource and the field in the input's own spelling (%#)", (documentOf, resource, path) => {
    const message = expect.stringContaining("192.168.240.0/24");
    expect(JSON.parse(formats.json(reportOn(documentOf(OVERLAP))))).toMatchObject({
      findings: [
        { rule: "cidr-overlap", level: "mandatory", resource, path, message, fingerprint: expect.any(String) },
      ],
      summary: { resources: 1, mandatory: 1, advisory: 0, waived: 0 },
    });
  });

  it("gives a waived finding as an advisory with its reason", () => {
    const [waived] = JSON.parse(formats.json(mixedReport())).findings;
    expect(waived).toMatchObject({ rule: "proxy", level: "advisory", waiver: { reason: "Agreed." } });
  });

  it("is the same whatever the order of the resources in the input", () => {
    const resources = resourcesOf({
      ...VALID,
      vmwareCluster: { ...OVERLAP.vmwareCluster, ...NO_REPAIR.vmwareCluster },
      vmwareNodePool: [{ name: "Pool_B" }, { name: "Pool_A" }],
      bareMetalCluster: { "proxy.uri": "proxy.example.com" },
    });
    const [first, ...others] = resources.map((_, at) => {
      const turned = [...resources.slice(at), ...resources.slice(0, at)];
      return formats.json(reportOn(exportOf(at % 2 === 0 ? turned : turned.reverse())));
    });
    expect(JSON.parse(first ?? "").findings.length).toBeGreaterThan(4);
    for (const other of others) expect(other).toBe(first);
  });

  it.each(Object.entries(MARKUP))("gives back a name that holds %s as it was", (_, text) => {
    const [{ resource, file }] = JSON.parse(formats.json(reportHolding(text))).findings;
    expect(resource.slice(-text.length)).toBe(text);
    expect(file).toBe(text);
  });
});
