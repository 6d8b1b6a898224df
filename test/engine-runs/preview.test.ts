import { Provider } from "@pulumi/gcp/provider";
import { Bucket } from "@pulumi/gcp/storage";
import { BareMetalClusterIamPolicy } from "@pulumi/google-native/gkeonprem/v1";
import { CustomResource, secret } from "@pulumi/pulumi";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { resourceTypes } from "../../lib/model/resource-types";
import { sample } from "../../lib/testing";
import { Engine, type Outcome } from "../../scripts/engine/engine";
import { describeWithPulumi } from "../tools";
import { declare, declareSample, messageOf, verdicts } from "./support";

const OVERLAP = { "networkConfig.serviceAddressCidrBlocks": ["192.168.240.0/24"] };

/** A site of its own, so that cases in one preview do not meet. */
const alone = (name: string) => ({
  name,
  adminClusterMembership: `projects/acme-fleet/locations/global/memberships/${name}`,
});

describeWithPulumi()("pulumi preview --policy-pack", () => {
  let engine: Engine;
  beforeAll(() => void (engine = new Engine()));
  afterAll(() => engine.dispose());

  it("checks all eleven resource types, and passes over IAM and other providers' types", async () => {
    const types = resourceTypes.filter(({ provider }) => provider !== "terraform");
    const outcome = await engine.preview(() => {
      types.forEach(({ token, provider, platform, kind }, index) => {
        const prefix = platform === "vmware" ? "vmware" : "bareMetal";
        const name = `type-${index}`;
        const props = sample(
          `${prefix}${{ admin: "AdminCluster", user: "Cluster", pool: "NodePool" }[kind]}`,
          alone(name),
        );
        const ids = provider === "google-native" && {
          vmwareClusterId: name,
          bareMetalClusterId: name,
          bareMetalAdminClusterId: name,
        };
        declare(token, name, { ...props, ...ids, annotations: { "bad key": "" } });
      });
      new BareMetalClusterIamPolicy("iam", { bareMetalClusterId: "metal-apps" });
      new Bucket("bucket", { location: "US" });
    });
    expect(types).toHaveLength(11);
    expect(verdicts(outcome)).toEqual(types.map((_, index) => `mandatory annotations type-${index}`).sort());
  });

  describe("on unknown and bad input", () => {
    let outcome: Outcome;
    const about = (name: string) => verdicts(outcome).filter((verdict) => verdict.endsWith(` ${name}`));

    beforeAll(async () => {
      outcome = await engine.preview(() => {
        const unknown = new Bucket("source", { location: "US" }).selfLink;
        const cluster = (name: string, changes: object, options = {}) =>
          declareSample("vmwareCluster", name, { ...alone(name), ...changes }, options);
        cluster("unknown", { "networkConfig.podAddressCidrBlocks": [unknown], onPremVersion: unknown });
        cluster("beside", { "networkConfig.hostConfig.dnsServers": [unknown, "192.168.0.2"] });
        cluster("irrelevant", { description: unknown });
        cluster("secret", { "networkConfig.serviceAddressCidrBlocks": secret(["192.168.240.0/24"]) });
        cluster("quoted", { "controlPlaneNode.replicas": "3", antiAffinityGroups: { aagConfigDisabled: "false" } });
        cluster("wrong-type", { controlPlaneNode: "three" });
        cluster("escapes", { onPremVersion: "\x1b[2J<{%nonsense%}>" });
        cluster(
          "other-project",
          { project: undefined },
          { provider: new Provider("explicit", { project: "acme-apps" }) },
        );
        cluster("a-name-that-is-long-enough-to-overflow", { name: undefined });
        new CustomResource("gcp:gkeonprem/futureCluster:FutureCluster", "future", { location: "us-west1" });
      });
    });

    it("reports unknowns once for the resource, and never as a violation", () => {
      expect(about("unknown")).toEqual(["advisory not-checked unknown"]);
      expect(messageOf(outcome, "not-checked", "::unknown")).toMatch(
        /podAddressCidrBlocks\[0\] is unknown.*onPremVersion is unknown/,
      );
    });

    it("finds a fault beside an unknown in the same list", () => {
      expect(about("beside")).toEqual(["advisory not-checked beside", "mandatory cidr-overlap beside"]);
    });

    it("is silent on an unknown that no rule needs, and on quoted numbers and flags", () => {
      expect([...about("irrelevant"), ...about("quoted")]).toEqual([]);
    });

    it("checks secrets, and does not print them", () => {
      expect(about("secret")).toEqual(["mandatory cidr-overlap secret"]);
      expect(messageOf(outcome, "cidr-overlap", "::secret")).not.toContain("192.168.240");
    });

    it("blocks a block of the wrong type, and reports an unknown resource type as not checked", () => {
      expect(about("wrong-type")).toContain("mandatory field-types wrong-type");
      expect(messageOf(outcome, "not-checked", "future")).toContain(
        "does not know the type gcp:gkeonprem/futureCluster",
      );
    });

    it("keeps terminal escapes and Pulumi's colour tags as text", () => {
      expect(outcome.output).toContain(String.raw`"\u001b[2J<{\%nonsense%}>"`);
    });

    it("takes the project from the provider", () => {
      expect(messageOf(outcome, "admin-cluster-match", "other-project")).toContain('is in project "acme-apps"');
    });

    it("says to set a name that Pulumi generated", () => {
      expect(messageOf(outcome, "names", "overflow")).toContain("Pulumi generated this name: set `name` yourself.");
    });
  });

  it("gives a resource outside --target not-checked and nothing else", async () => {
    const target = "urn:pulumi:dev::fleet::gcp:gkeonprem/bareMetalCluster:BareMetalCluster::targeted";
    const program = () => {
      declareSample("bareMetalCluster", "targeted");
      declareSample("vmwareCluster", "left-out", OVERLAP);
    };
    const outcome = await engine.preview(program, { flags: ["--target", target] });
    expect(verdicts(outcome), outcome.error).toEqual(["advisory not-checked left-out"]);
  });

  it("applies levels, options and waivers from the config", async () => {
    const waivers = [
      { resource: "waived", reason: "Rebuilt in March.", stack: "d*" },
      { resource: "expired", reason: "Was to be rebuilt.", expires: "2020-01-31" },
      { resource: "other-stack", reason: "Only in production.", stack: "prod" },
    ];
    const config = {
      "cidr-overlap": { waivers },
      "auto-repair": "mandatory",
      "anti-affinity": "disabled",
      "version-allowed": { deny: ["1.35.500"] },
    };
    const outcome = await engine.preview(
      () => {
        for (const name of ["waived", "expired", "other-stack"])
          declareSample("vmwareCluster", name, { ...alone(name), ...OVERLAP });
        const changes = {
          autoRepairConfig: { enabled: false },
          antiAffinityGroups: { aagConfigDisabled: true },
          onPremVersion: "1.35.500-gke.142",
        };
        declareSample("vmwareCluster", "levels", changes);
      },
      { config },
    );
    expect(verdicts(outcome)).toEqual([
      "advisory cidr-overlap waived",
      "mandatory auto-repair levels",
      "mandatory cidr-overlap expired",
      "mandatory cidr-overlap other-stack",
      "mandatory version-allowed levels",
    ]);
    expect(messageOf(outcome, "cidr-overlap", "waived")).toContain("waived: Rebuilt in March.");
    expect(messageOf(outcome, "cidr-overlap", "expired")).toContain("Its waiver expired on 2020-01-31");
  });

  it("reports a bad option on gkeonprem resources only", async () => {
    const config = { "cidr-private": { allowedRanges: ["10.0.0.0/33"] }, "version-allowed": { range: "newest" } };
    const bucket = () => new Bucket("bucket", { location: "US" });
    expect(await engine.preview(bucket, { config })).toMatchObject({ passed: true, violations: [] });
    const outcome = await engine.preview(() => [bucket(), declareSample("vmwareCluster", "apps")], { config });
    expect(verdicts(outcome)).toEqual(["mandatory cidr-private apps", "mandatory version-allowed apps"]);
    expect(messageOf(outcome, "cidr-private")).toContain('option allowedRanges[0]: "10.0.0.0/33" is not a CIDR');
  });

  it("never creates a pool that takes an admin cluster's node, under up --skip-preview", async () => {
    const outcome = await engine.up(
      () => {
        const admin = declareSample("bareMetalAdminCluster", "admin");
        const user = declareSample("bareMetalCluster", "user", {}, { dependsOn: admin });
        declareSample(
          "bareMetalNodePool",
          "pool",
          { "nodePoolConfig.nodeConfigs.0.nodeIp": "10.30.1.11" },
          { dependsOn: user },
        );
      },
      { stack: "skip" },
    );
    expect(outcome.passed).toBe(false);
    expect(verdicts(outcome)).toEqual(["mandatory address-conflict pool"]);
    const { resources } = JSON.parse(await engine.export("skip")).deployment;
    const created = resources.filter(({ type }: { type: string }) => type.includes("gkeonprem"));
    expect(created.map(({ id }: { id: string }) => id)).toEqual(["metal-admin", "metal-apps"]);
  });
});
