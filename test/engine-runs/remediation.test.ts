import * as pulumi from "@pulumi/pulumi";
import { afterAll, beforeAll, expect, it } from "vitest";
import { sample } from "../../lib/testing";
import type { Props } from "../../lib/util/objects";
import { Engine } from "../../scripts/engine/engine";
import { describeWithPulumi } from "../tools";
import { declareSample, messageOf, verdicts } from "./support";

const OFF = { "antiAffinityGroups.aagConfigDisabled": true };
const ON = { "antiAffinityGroups.aagConfigDisabled": false };
const BUCKET = { name: "logs", location: "US", labels: { team: "platform" } };
const secretOf = (value: unknown) => ({
  "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270",
  plaintext: JSON.stringify(value),
});

/** Its id is unknown in a first preview. */
const bucket = () => new pulumi.CustomResource("gcp:storage/bucket:Bucket", "logs", BUCKET);

/** A cluster that is a site of its own. */
const cluster = (name: string, changes: Props) =>
  declareSample("vmwareCluster", name, {
    name,
    adminClusterMembership: `projects/acme-fleet/locations/global/memberships/${name}-admin`,
    ...changes,
  });

describeWithPulumi()("remediations under the real engine", () => {
  let engine: Engine;
  beforeAll(() => void (engine = new Engine()));
  afterAll(() => engine.dispose());

  /** The stand-in provider gives back as outputs what it was sent. */
  async function received(stack: string, project = "fleet") {
    const { deployment } = JSON.parse(
      await engine.cli(["stack", "export", "--stack", `organization/${project}/${stack}`, "--show-secrets"]),
    );
    const resources = deployment.resources as { urn: string; inputs: Props; outputs: Props }[];
    return (name: string) => resources.find(({ urn }) => urn.endsWith(`::${name}`))!;
  }

  it.each([
    ["two", { "anti-affinity": "remediate", "auto-repair": "remediate" }],
    ["all", { all: "remediate" }],
  ])("switches settings and nothing else, with %s rules at that level", async (stack, config) => {
    const program = () => {
      declareSample("vmwareCluster", "apps", {
        ...OFF,
        "autoRepairConfig.enabled": false,
        description: bucket().id,
        annotations: { owner: pulumi.secret("hunter2"), plain: "" },
        "authorization.adminUsers": pulumi.secret([{ username: "root@example.com" }]),
      });
      declareSample("vmwareNodePool", "workers");
    };
    const outcome = await engine.up(program, { stack, project: stack, config });
    expect([outcome.passed, verdicts(outcome)]).toEqual([true, []]);
    expect(outcome.output).not.toContain("hunter2");

    const resource = await received(stack, stack);
    const expected = sample("vmwareCluster", {
      ...ON,
      "autoRepairConfig.enabled": true,
      description: "logs",
      annotations: { owner: secretOf("hunter2"), plain: "" },
      "authorization.adminUsers": secretOf([{ username: "root@example.com" }]),
    });
    expect(resource("apps").inputs).toEqual(expected);
    const { annotations, authorization, ...plain } = expected;
    expect(resource("apps").outputs).toMatchObject(plain);
    expect(Object.keys(resource("apps").outputs).sort()).toEqual(
      Object.keys({ ...plain, annotations, authorization, uid: "" }).sort(),
    );
    expect(resource("workers").outputs).toEqual(sample("vmwareNodePool", { uid: "0f3a9c" }));
    expect(resource("logs").outputs).toEqual(BUCKET);
    expect(await engine.cli(["stack", "export", "--stack", `organization/${stack}/${stack}`])).not.toMatch(
      /hunter2|root@example/,
    );
  });

  it("keeps an unknown unknown in a preview", async () => {
    const program = () => cluster("apps", { ...OFF, "loadBalancer.vipConfig.controlPlaneVip": bucket().id });
    const outcome = await engine.preview(program, { config: { "anti-affinity": "remediate" }, flags: ["--diff"] });
    expect(outcome.passed).toBe(true);
    expect(verdicts(outcome)).toEqual(["advisory not-checked apps"]);
    expect(messageOf(outcome, "not-checked")).toMatch(/controlPlaneVip.* unknown/);
    expect(outcome.output).toMatch(/aagConfigDisabled *: false/);
    expect(outcome.output).toMatch(/controlPlaneVip *: (?:output<string>|\[unknown\])/);
  });

  it("leaves waived and lowered findings as they are", async () => {
    const config = {
      "anti-affinity": { enforcementLevel: "remediate", waivers: [{ resource: "waived", reason: "two hosts" }] },
      fleet: { profiles: [{ resource: "lowered", profile: "lab" }] },
    };
    const names = ["waived", "lowered", "other"];
    const outcome = await engine.up(() => names.map((name) => cluster(name, OFF)), { stack: "spared", config });
    expect(verdicts(outcome)).toEqual(["advisory anti-affinity lowered", "advisory anti-affinity waived"]);
    const resource = await received("spared");
    expect(names.map((name) => resource(name).outputs.antiAffinityGroups)).toEqual(
      [true, true, false].map((aagConfigDisabled) => ({ aagConfigDisabled })),
    );
  });

  it("blocks an address, and names a range that is clear of the reserved ones", async () => {
    const config = {
      "cidr-private": "remediate",
      "reserved-ranges": { ranges: [{ name: "office", cidr: "172.24.0.0/13" }] },
    };
    const program = () => cluster("apps", { "networkConfig.podAddressCidrBlocks": ["172.32.0.0/16"] });
    const outcome = await engine.preview(program, { config });
    expect(outcome.passed).toBe(false);
    expect(verdicts(outcome)).toEqual(["mandatory cidr-private apps"]);
    expect(messageOf(outcome, "cidr-private")).toContain("Use 172.23.0.0/16, which nothing declared in this site");
  });
});
