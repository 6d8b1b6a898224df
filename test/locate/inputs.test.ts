import { describe, expect, it } from "vitest";
import { formats } from "../../lib/report/formats";
import type { Finding } from "../../lib/rule/finding";
import { fileSamples } from "../../lib/testing/file-samples";
import { withChanges } from "../../lib/testing/scenario";
import type { Props } from "../../lib/util/objects";
import { folderWith } from "../cli/command";
import { exportOf, OVERLAP, planOf, secret, SERVICE_RANGE } from "../cli/documents";
import { fixture } from "../inputs/fixtures";
import { ipBlock, metalObject, nodePool, nodes, yamlOf } from "../cluster-files/support";
import { shown } from "./support";

const RANGE = "192.168.240.0/24";
const OVERLAPPING = metalObject({ "spec.clusterNetwork.services.cidrBlocks": [RANGE] });

function only(findings: readonly Finding[], rule: string): Finding {
  const found = findings.filter((one) => one.rule === rule);
  expect(found).toHaveLength(1);
  return found[0];
}

/** The places of a rule's finding and of its related fields. */
async function places(files: Props, line: string, rule = "cidr-overlap", input?: string) {
  const { root, check } = folderWith(files);
  const finding = only((await check(line, { input })).findings, rule);
  return [finding, ...finding.related].map(({ location }) => shown(root, location));
}

describe("YAML and JSON", () => {
  it.each([
    ["a later document", yamlOf({ sshPrivateKeyPath: "key" }, OVERLAPPING)],
    ["a byte order mark and CRLF", `\uFEFF${yamlOf(OVERLAPPING).replaceAll("\n", "\r\n")}`],
  ])("lead to the value, with %s", async (_name, text) => {
    expect(await places({ "sites/a.yaml": text }, "sites")).toEqual([
      `sites/a.yaml: ${RANGE}`,
      "sites/a.yaml: 192.168.0.0/16",
    ]);
  });

  it("lead to the value in JSON that is indented with tabs", async () => {
    expect(await places({ "a.json": JSON.stringify(OVERLAPPING, undefined, "\t") }, "a.json")).toEqual([
      `a.json: "${RANGE}"`,
      'a.json: "192.168.0.0/16"',
    ]);
  });

  it("lead into the IP block file", async () => {
    const files = {
      "site/user.yaml": yamlOf(withChanges(fileSamples.gkectlCluster, { blockFiles: undefined })),
      "site/workers.yaml": yamlOf({ blocks: [ipBlock("10.20.2", 21, 22, 23, 11)] }),
    };
    expect((await places(files, "site/user.yaml", "address-unique")).sort()).toEqual([
      "site/user.yaml: 10.20.2.11",
      "site/workers.yaml: 10.20.2.11",
    ]);
  });

  it("lead to a related field in another file", async () => {
    const pool = nodePool({ nodes: nodes("10.30.2.11") }, { namespace: "cluster-metal-apps" });
    const files = {
      "a.yaml": yamlOf(metalObject()),
      "b.yaml": yamlOf({ apiVersion: OVERLAPPING.apiVersion, ...pool }),
    };
    expect((await places(files, "a.yaml b.yaml", "address-unique")).sort()).toEqual([
      "a.yaml: 10.30.2.11",
      "b.yaml: 10.30.2.11",
    ]);
  });

  it.each([
    ["YAML", yamlOf(OVERLAPPING)],
    ["cdk.tf.json", fixture("cdktf/fleet.json").toString()],
  ])("have no line when %s comes from standard input", async (_name, input) => {
    expect(await places({}, "-", "cidr-overlap", input)).toEqual([undefined, undefined]);
  });
});

describe("cdk.tf.json", () => {
  const synthesized = JSON.parse(fixture("cdktf/fleet.json").toString()) as Props;
  const inLists = (key: string, value: unknown) =>
    /^(?:resource|google_gkeonprem_\w+|network_config)$/.test(key) ? [{ ...(value as Props) }] : value;

  it.each([
    ["objects", JSON.stringify(synthesized, undefined, 2)],
    ["lists of one", JSON.stringify(synthesized, inLists, 2)],
  ])("leads to the value where blocks are %s", async (_name, text) => {
    expect(await places({ "cdk.tf.json": text }, "cdk.tf.json")).toEqual([
      `cdk.tf.json: "${RANGE}"`,
      'cdk.tf.json: "192.168.0.0/16"',
    ]);
  });
});

describe.each(["export", "preview"])("a Pulumi %s", (kind) => {
  const documentAt = (sourcePosition: string | undefined) => {
    const resources = exportOf(OVERLAP).deployment.resources.map((one) => ({ ...one, sourcePosition }));
    return kind === "export"
      ? { version: 3, deployment: { resources } }
      : { steps: resources.map((newState) => ({ op: "create", urn: newState.urn, newState })) };
  };
  const POSITION = "project:///my%20sites/index.ts#18,5";
  const at = (file: string, column = 5) => ({ file, line: 18, column });

  it.each([
    ["the current folder", POSITION, "my sites/index.ts", "", at("my sites/index.ts")],
    ["its own folder", POSITION, "out/my sites/index.ts", "", at("out/my sites/index.ts")],
    ["--source", POSITION, "infra/my sites/index.ts", " --source infra", at("infra/my sites/index.ts")],
    ["a line without a column", "project:///main.py#18", "main.py", "", at("main.py", 1)],
    ["nothing, without a position", undefined, "index.ts", "", undefined],
    ["the path in its project, where the program is not there", POSITION, "other.ts", "", at("my sites/index.ts")],
  ])("leads to %s", async (_name, position, program, flags, expected) => {
    const { check } = folderWith({ "out/stack.json": documentAt(position), [program]: "" });
    expect(only((await check(`out/stack.json${flags}`)).findings, "cidr-overlap").location).toEqual(expected);
  });
});

describe("a line of source", () => {
  const plan = planOf({ vmwareCluster: { [SERVICE_RANGE]: secret(RANGE) } });
  const [{ type, name }] = plan.resource_changes;
  const files = {
    "plan.json": plan,
    "main.tf": `resource "${type}" "${name}" {\nnetwork_config {\nservice_address_cidr_blocks = ["${RANGE}"] # hunter2\n}\n}`,
    "a.yaml": yamlOf(OVERLAPPING).replace(RANGE, "$& # hunter2"),
  };

  it("is named and never printed", async () => {
    const { run, check } = folderWith(files);
    const { location } = only((await check("plan.json")).findings, "cidr-overlap");
    expect(location).toEqual({ file: "main.tf", line: 3, column: 32 });
    for (const format of Object.keys(formats)) {
      const [planned, written] = [
        await run(`check --format ${format} plan.json`),
        await run(`check --format ${format} a.yaml`),
      ];
      expect([planned.status, written.status]).toEqual([1, 1]);
      expect(JSON.stringify([planned, written])).not.toContain("hunter2");
      expect(JSON.stringify(planned)).not.toContain(RANGE);
    }
  });
});
