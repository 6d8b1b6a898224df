import { describe, expect, it } from "vitest";
import { readInput } from "../../lib/inputs/read-input";
import type { Props } from "../../lib/util/objects";
import { brief, checked, declared, edited, findingsOn, fixture } from "./fixtures";

interface Export {
  deployment: { resources: (Props & { urn: string; inputs: Props })[] };
}

const EXPORT = "pulumi/fleet.export.json";
const PREVIEW = "pulumi/fleet.preview.json";
const node = (index: number) => `nodePoolConfig.nodeConfigs[${index}].nodeIp`;
const stateOf = ({ deployment }: Export, name: string) =>
  deployment.resources.find(({ urn }) => urn.includes(`::${name}`))!;

describe.each([EXPORT, PREVIEW])("%s", (file) => {
  it("holds the clusters and pools, and neither the stack nor the provider", () => {
    const { resources, notes } = readInput(fixture(file));
    expect(resources.map(({ name }) => name).sort()).toEqual([
      ...["batch-general", "batch-gpu", "edge-general", "metal-admin", "metal-apps", "metal-edge", "metal-workers"],
      ...["vsphere-admin", "vsphere-apps", "vsphere-batch", "vsphere-workers"],
    ]);
    expect(notes).toEqual([]);
  });

  it("names the stack, for waivers", () => {
    expect(declared(file, "vsphere-apps").stack).toBe("dev");
  });

  it("gets findings under the URN, in Pulumi's spelling", () => {
    expect(findingsOn(checked(file), "vsphere-apps")).toMatchObject([
      {
        rule: "cidr-overlap",
        resource: "urn:pulumi:dev::fleet::gcp:gkeonprem/vMwareCluster:VMwareCluster::vsphere-apps",
        path: "networkConfig.serviceAddressCidrBlocks[0]",
      },
    ]);
  });
});

describe("an export", () => {
  it("names a resource that awaits deletion as destroyed", () => {
    const file = edited<Export>(EXPORT, (json) => (stateOf(json, "batch-gpu").delete = true));
    const { resources, unjudged } = checked(file);
    expect(resources).toHaveLength(10);
    expect(unjudged).toMatchObject([{ resource: expect.stringMatching(/::batch-gpu$/), reason: "destroyed" }]);
  });

  it("leaves out a resource that is only looked up", () => {
    const file = edited<Export>(EXPORT, (json) => (stateOf(json, "batch-gpu").external = true));
    const names = readInput(file).resources.map(({ name }) => name);
    expect(names).toHaveLength(10);
    expect(names).not.toContain("batch-gpu");
  });

  it("gives a resource its provider's project", () => {
    const file = edited<Export>(EXPORT, (json) => (stateOf(json, "pulumi:providers:gcp").inputs.project = "acme-lab"));
    expect(declared(file, "batch-gpu").defaultProject).toBe("acme-lab");
  });

  // The real provider adds it, and the stand-in that made the fixture does not.
  it("takes the provider's __defaults for no label", () => {
    const file = edited<Export>(EXPORT, (json) => {
      (stateOf(json, "batch-general").inputs.config as Props).labels = { __defaults: [], team: "web" };
    });
    expect(findingsOn(checked(file), "batch-general")).toEqual([]);
  });
});

describe("the project of a preview's default provider", () => {
  interface Preview {
    config?: Props;
    steps: { urn: string; newState: { provider?: string; inputs: Props } }[];
  }
  const configured = (config: Props, provider?: string) =>
    edited<Preview>(PREVIEW, (json) => {
      json.config = config;
      for (const { newState } of json.steps) {
        delete newState.inputs?.project;
        newState.provider = provider ?? newState.provider;
      }
    });
  const { project } = declared(PREVIEW, "vsphere-apps").props;

  it("comes from the stack's config, and gives the fingerprints of a resource that names it", () => {
    const fingerprints = (file: string | Buffer) =>
      findingsOn(checked(file), "vsphere-apps").map((one) => one.fingerprint);
    expect(fingerprints(PREVIEW)).toHaveLength(1);
    expect(fingerprints(configured({ "gcp:project": project }))).toEqual(fingerprints(PREVIEW));
    expect(fingerprints(configured({ "gcp:project": "acme-other" }))).not.toEqual(fingerprints(PREVIEW));
  });

  it.each([
    ["is a secret", { "gcp:project": "[secret]" }, undefined],
    ["is another package's", { "google-native:project": "acme-lab" }, undefined],
    [
      "is not an explicit provider's",
      { "gcp:project": "acme-lab" },
      "urn:pulumi:dev::fleet::pulumi:providers:gcp::lab::1",
    ],
  ])("is left open when the config's %s", (_, config, provider) => {
    expect(declared(configured(config, provider), "vsphere-apps").defaultProject).toBeUndefined();
  });
});

describe("secrets and unknown values", () => {
  it.each([
    ["an encrypted", "pulumi/secrets.export.json"],
    ["a masked", "pulumi/secrets.preview.json"],
  ])("give not-checked for %s secret, and hide no fault beside it", (_, file) => {
    expect(findingsOn(checked(file), "secret")).toMatchObject([
      { rule: "address-unique", path: node(2) },
      { rule: "not-checked", path: node(0), message: expect.stringContaining("encrypted or masked secret") },
    ]);
  });

  it("give nothing for a secret that no rule needs", () => {
    const file = edited<Export>(EXPORT, (json) => (stateOf(json, "metal-apps").inputs.description = "[secret]"));
    expect(findingsOn(checked(file), "metal-apps")).toEqual([]);
  });

  it("are judged and never printed under --show-secrets", () => {
    const { findings } = checked("pulumi/secrets-shown.export.json");
    expect(brief(findings)).toEqual([`address-syntax ${node(0)}`, `address-unique ${node(2)}`]);
    expect(JSON.stringify(findings)).not.toContain("hidden-address");
  });

  it("give not-checked for an output until it is known", () => {
    expect(findingsOn(checked("pulumi/secrets.preview.json"), "dependent")).toMatchObject([
      { rule: "not-checked", path: node(0), message: expect.stringContaining("unknown until apply") },
    ]);
    expect(findingsOn(checked("pulumi/secrets.export.json"), "dependent")).toEqual([]);
  });
});

describe("a preview", () => {
  const names = (file: string) =>
    checked(file)
      .resources.map(({ name }) => name)
      .sort();

  it("says how many unchanged resources it does not list, and names --show-sames", () => {
    const file = "pulumi/changes.preview.json";
    expect(readInput(fixture(file)).notes).toEqual([expect.stringMatching(/1 unchanged resource\b.*--show-sames/)]);
    expect(names(file)).toEqual(["replaced", "updated"]);
  });

  it("has unchanged resources judged under --show-sames, a replaced one once, and a deleted one not at all", () => {
    const file = "pulumi/changes-sames.preview.json";
    expect(readInput(fixture(file)).notes).toEqual([]);
    expect(names(file)).toEqual(["replaced", "unchanged", "updated"]);
    expect(brief(findingsOn(checked(file), "unchanged"))).toEqual([`address-unique ${node(1)}`]);
  });

  it("is read after an error too, but then cannot pass", () => {
    const saying = (severity: string) => edited<Props>(PREVIEW, (json) => (json.diagnostics = [{ severity }]));
    const [failed, warned] = ["error", "warning"].map((severity) => readInput(saying(severity)));
    expect(failed.resources).toHaveLength(11);
    expect(failed.failure).toContain("a preview that failed");
    expect(failed.notes).toEqual([expect.stringContaining("only what it lists was checked")]);
    expect(warned.resources).toHaveLength(11);
    expect(warned.failure).toBeUndefined();
  });
});
