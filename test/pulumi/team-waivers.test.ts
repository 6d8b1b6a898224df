import { createRequire } from "node:module";
import { afterEach, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { inStack, metal, VIP } from "../engine/support";
import { startPack } from "./callbacks";

const load = createRequire(require.resolve("@pulumi/policy"));
const { AnalyzerService } = load("@pulumi/pulumi/proto/analyzer_grpc_pb");
const { AnalyzerStackConfigureRequest } = load("@pulumi/pulumi/proto/analyzer_pb");

const KEY = "gkeonprem-policy:waivers";
const ANY_RULE = { fleet: { teamWaivers: { rules: ["*"] } } };
const STORE = { vmwareCluster: { name: "store-7", "antiAffinityGroups.aagConfigDisabled": true } };
const WAIVER = { rule: "anti-affinity", resource: "store-7", reason: "Two hosts." };

afterEach(() => vi.unstubAllEnvs());

/** `secretKeys` is left out for a CLI that does not send them. */
function preview(
  scenario: object,
  waivers: unknown[],
  secretKeys?: string[],
  config: Record<string, object> = ANY_RULE,
) {
  vi.stubEnv("PULUMI_CONFIG", JSON.stringify({ [KEY]: JSON.stringify(waivers) }));
  const [pack, resources] = [startPack(config), inStack("prod", scenario)];
  if (secretKeys) {
    const request = new AnalyzerStackConfigureRequest().setConfigSecretKeysList(secretKeys);
    AnalyzerService.configureStack.requestDeserialize(Buffer.from(request.serializeBinary()));
  }
  for (const resource of resources) pack.arrive(resource);
  pack.finish(resources);
  return pack.violations.map(({ message }) => message).join("\n");
}

it.each([
  [["app:password"], "waived by the team: Two hosts."],
  [[KEY], "the list holds a secret"],
  [undefined, "waived by the team: see the stack's config."],
])("a reason is printed only where Pulumi shows that it is no secret: %j", (secretKeys, expected) => {
  const text = preview(STORE, [WAIVER], secretKeys);
  expect(text).toContain(expected);
  expect(text.includes("Two hosts")).toBe(expected.includes("Two hosts"));
});

it("the line to paste takes any reason", () => {
  const line = /To waive it: (.*)/.exec(preview(STORE, []))![1];
  expect(parse(line.replace("...", "Two hosts, no DRS: see #123"))[0].reason).toBe("Two hosts, no DRS: see #123");
});

it("the lines for several clashes waive those and no later one", () => {
  const sharing = [1, 2, 3].map((at) => metal(`shop-${at}`, at, { [VIP]: "10.40.0.10" }));
  const text = preview({ bareMetalCluster: sharing }, []);
  expect(text).toMatch(/same goes for \S+ against "shop-\d"/);
  const waivers = text.match(/- \{.*\}/g)!.map((line) => ({ ...parse(line)[0], reason: "Agreed." }));
  expect(preview({ bareMetalCluster: sharing }, waivers)).not.toContain("To waive");
  const worse = sharing.with(2, metal("shop-3", 1, { [VIP]: "10.40.0.10" }));
  expect(preview({ bareMetalCluster: worse }, waivers)).toContain("To waive");
});

it("a waiver that misses its finding is named, and one with nothing to waive is not", () => {
  const misspelt = [{ ...WAIVER, resource: "store7" }];
  expect(preview(STORE, misspelt)).toContain('waiver of anti-affinity for "store7" matches no finding');
  expect(preview({ vmwareCluster: {} }, misspelt)).not.toContain("matches no finding");
});

it("with no config, the preview tells whoever runs the pack what they can do", () => {
  expect(preview(STORE, [], [], {})).toMatch(/--policy-pack-config.*profiles\/lab\.json/s);
  expect(preview(STORE, [], [], { fleet: { contact: "the platform team" } })).not.toMatch(/--policy-pack-config|lab/);
});
