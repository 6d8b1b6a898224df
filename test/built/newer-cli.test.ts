import { credentials, type ServiceError } from "@grpc/grpc-js";
import { AnalyzerClient } from "@pulumi/pulumi/proto/analyzer_grpc_pb";
import * as proto from "@pulumi/pulumi/proto/analyzer_pb";
import { Empty } from "google-protobuf/google/protobuf/empty_pb";
import { Struct, type JavaScriptValue } from "google-protobuf/google/protobuf/struct_pb";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { sample } from "../../lib/testing";
import { typeOf } from "../../lib/testing/scenario";
import type { Props } from "../../lib/util/objects";
import { ROOT } from "../../scripts/tools";

// The calls of `pulumi policy analyze` (3.229 and later), in the order of its pkg/resource/deploy/analyze_snapshot.go.

interface State {
  readonly type: string;
  readonly name: string;
  readonly inputs: Props;
  readonly outputs?: Props;
  readonly urn?: string;
  /** The names of the resources that each input is made from. */
  readonly dependencies?: Record<string, State[]>;
}

const LEVELS = ["advisory", "mandatory", "disabled", "remediate"];

const structOf = (props: Props) => Struct.fromJavaScript(props as Record<string, JavaScriptValue>);

const call = <Reply>(start: (done: (error: ServiceError | null, reply: Reply) => void) => unknown) =>
  new Promise<Reply>((resolve, reject) => start((error, reply) => (error ? reject(error) : resolve(reply))));

const urnOf = ({ urn, type, name }: State) => urn ?? `urn:pulumi:dev::fleet::${type}::${name}`;

function describing<T extends proto.AnalyzeRequest | proto.AnalyzerResource>(message: T, state: State, props: Props) {
  message.setUrn(urnOf(state));
  message.setType(state.type);
  message.setName(state.name);
  message.setProperties(structOf(props));
  message.setOptions(new proto.AnalyzerResourceOptions());
  return message;
}

async function startServer() {
  const launcher = require.resolve("@pulumi/pulumi/cmd/run-policy-pack");
  const child = spawn(process.execPath, [launcher, "no-engine", "."], {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill());
  const [port] = await once(child.stdout, "data");
  const client = new AnalyzerClient(`127.0.0.1:${Number(port)}`, credentials.createInsecure(), {
    "grpc.enable_http_proxy": 0,
  });
  onTestFinished(() => client.close());
  return client;
}

/** Gives each violation, and for each resource the policies that the CLI's summary would count as passed. */
async function analyze(snapshot: State[], config: Record<string, Props> = {}) {
  const client = await startServer();
  const info = await call<proto.AnalyzerInfo>((done) => client.getAnalyzerInfo(new Empty(), done));
  const settings = new proto.ConfigureAnalyzerRequest();
  const enabled = info.getPoliciesList().filter((policy) => {
    const { enforcementLevel, ...options } = config[policy.getName()] ?? {};
    const level = enforcementLevel ? LEVELS.indexOf(String(enforcementLevel)) : policy.getEnforcementlevel();
    const entry = new proto.PolicyConfig().setEnforcementlevel(level).setProperties(structOf(options));
    settings.getPolicyconfigMap().set(policy.getName(), entry);
    return LEVELS[level] !== "disabled";
  });
  await call((done) => client.configure(settings, done));
  await call((done) => client.configureStack(new proto.AnalyzerStackConfigureRequest().setStack("dev"), done));

  const violations: string[] = [];
  const fingerprints: string[] = [];
  const passed: Record<string, string[]> = {};
  const summarize = (name: string, type: number, reply: proto.AnalyzeResponse) => {
    for (const one of reply.getDiagnosticsList())
      violations.push(`${LEVELS[one.getEnforcementlevel()]} ${one.getPolicyname()} ${one.getUrn().split("::").at(-1)}`);
    fingerprints.push(...reply.getDiagnosticsList().map((one) => /\[finding (\w+)\]/.exec(one.getMessage())![1]));
    const others = [
      ...reply.getDiagnosticsList().map((one) => one.getPolicyname()),
      ...reply.getNotApplicableList().map((one) => one.getPolicyName()),
    ];
    passed[name] = enabled
      .filter((policy) => [type, proto.PolicyType.POLICY_TYPE_UNKNOWN].includes(policy.getPolicyType()))
      .map((policy) => policy.getName())
      .filter((policy) => !others.includes(policy));
  };
  for (const state of snapshot) {
    const request = describing(new proto.AnalyzeRequest(), state, state.inputs);
    const repair = await call<proto.RemediateResponse>((done) => client.remediate(request, done));
    expect(repair.getRemediationsList()).toEqual([]);
    // The engine strips the provider's own keys from the inputs, in this call alone.
    const inputs = Object.fromEntries(Object.entries(state.inputs).filter(([key]) => !key.startsWith("__")));
    request.setProperties(structOf(inputs));
    summarize(state.name, proto.PolicyType.POLICY_TYPE_RESOURCE, await call((done) => client.analyze(request, done)));
  }
  const stack = new proto.AnalyzeStackRequest().setResourcesList(
    snapshot.map((state) => {
      const resource = describing(new proto.AnalyzerResource(), state, state.outputs ?? state.inputs);
      for (const [key, others] of Object.entries(state.dependencies ?? {}))
        resource
          .getPropertydependenciesMap()
          .set(key, new proto.AnalyzerPropertyDependencies().setUrnsList(others.map(urnOf)));
      return resource;
    }),
  );
  summarize("stack", proto.PolicyType.POLICY_TYPE_STACK, await call((done) => client.analyzeStack(stack, done)));
  return { violations, fingerprints, passed };
}

const cluster = (name: string, changes = {}): State => ({
  type: typeOf("vmwareCluster"),
  name,
  inputs: sample("vmwareCluster", changes),
});
const pool: State = { type: typeOf("vmwareNodePool"), name: "workers", inputs: sample("vmwareNodePool") };

it("does not block a cluster that is only looked up, even where not-checked is mandatory", async () => {
  const outputs = sample("vmwareCluster", { "controlPlaneNode.replicas": 1 });
  const { violations } = await analyze(
    [
      { ...cluster("bare"), inputs: {}, outputs },
      { ...cluster("placed"), inputs: { project: "acme-fleet", location: "us-west1" }, outputs },
      pool,
    ],
    { "not-checked": { enforcementLevel: "mandatory" } },
  );
  expect(violations).toEqual(["advisory not-checked bare", "advisory not-checked placed"]);
});

it("counts a rule as passed only on a resource that it applies to", async () => {
  const bucket = { type: "gcp:storage/bucket:Bucket", name: "logs", inputs: { location: "US" } };
  const lookedUp = { ...cluster("looked-up"), inputs: {} };
  const { violations, passed } = await analyze([bucket, cluster("apps"), pool, lookedUp], {});
  expect(violations).toEqual(["advisory not-checked looked-up"]);
  expect(passed).toMatchObject({ logs: [], "looked-up": [], stack: [] });
  expect(passed.apps).toContain("control-plane-ha");
  expect(passed.apps).not.toContain("non-root-login");
  expect(passed.workers).toContain("taint-effect");
  expect(passed.workers).not.toContain("control-plane-ha");
});

it("runs under a config with environments, which the command keeps for the CLI to resolve", async () => {
  const input = JSON.stringify({ environments: ["acme/policies"], "control-plane-ha": { minReplicas: 5 } });
  const command = [join(ROOT, "dist/lib/cli/main.js"), "config", "--config", "-"];
  const { environments, ...config } = JSON.parse(execFileSync("node", command, { input, encoding: "utf8" }));
  expect(environments).toEqual(["acme/policies"]);
  const { violations } = await analyze([cluster("apps"), pool], config);
  expect(violations).toEqual(["mandatory control-plane-ha apps"]);
});

it("gives a cluster one fingerprint under any name that an auto-naming pattern makes", async () => {
  const named = (name: string) =>
    cluster("apps", { name, __defaults: ["name"], "antiAffinityGroups.aagConfigDisabled": true });
  const [first, second] = [await analyze([named("dev-apps-1f2e")], {}), await analyze([named("dev-apps-9a0b")], {})];
  expect(first.violations).toEqual(["mandatory anti-affinity apps"]);
  expect(second.fingerprints).toEqual(first.fingerprints);
});

it("follows a wired membership by the dependencies of the stack's call", async () => {
  const admin = { type: typeOf("vmwareAdminCluster"), name: "admin", inputs: sample("vmwareAdminCluster") };
  const wired = cluster("apps", {
    adminClusterMembership: "04da6b54-80e4-46f7-96ec-b56ff0331ba9",
    onPremVersion: "1.36.100-gke.144",
  });
  const { violations } = await analyze([admin, { ...wired, dependencies: { adminClusterMembership: [admin] } }], {});
  expect(violations).toEqual(["mandatory version-skew apps"]);
});

it("judges what an audit finds, under its own URNs and with the values that only a running cluster has", async () => {
  const found = (name: string, changes = {}) => ({
    ...cluster(name, { name, state: "RUNNING", enableAdvancedCluster: false, description: "", ...changes }),
    urn: `urn:insights:acme/us-west1::gcp::${typeOf("vmwareCluster")}::${name}`,
  });
  expect((await analyze([found("apps")], {})).violations).toEqual([]);
  const faulty = found("shop", { "antiAffinityGroups.aagConfigDisabled": true });
  expect((await analyze([faulty], {})).violations).toEqual(["mandatory anti-affinity shop"]);
  const waivers = [{ resource: "shop", stack: "acme/*", reason: "Two hosts." }];
  const waived = await analyze([faulty], { "anti-affinity": { waivers } });
  expect(waived.violations).toEqual(["advisory anti-affinity shop"]);
});
