import { describe, expect, it } from "vitest";
import { defineRule, ruleById, sensitive, type Rule } from "../../lib";
import { inFile, inStack, judge, messages, metal, PODS, VIP } from "./support";

const own = (checks: Partial<Rule>) => [
  defineRule({ ...ruleById("names"), id: "own", fix: "Mend it.", resource: undefined, namesake: undefined, ...checks }),
];
const cluster = (changes = {}) => inStack("prod", { vmwareCluster: { name: "apps", ...changes } });
const naming = own({ cluster: ({ name }, { report }) => report(name, "odd", { fix: "Rename it." }) });

describe("a finding", () => {
  it("names the cluster of a pool only", () => {
    const resources = inStack("prod", { vmwareNodePool: { vmwareCluster: "apps" } });
    expect(judge(naming, cluster()).findings[0]).not.toHaveProperty("cluster");
    const ofPool = own({ pool: ({ name }, { report }) => report(name, "odd") });
    expect(judge(ofPool, resources).findings).toMatchObject([{ cluster: "apps" }]);
  });

  it("has its own fix, and the rule's where a value is secret", () => {
    expect(judge(naming, cluster()).findings).toMatchObject([{ fix: "Rename it." }]);
    const [secret] = judge(naming, cluster({ name: sensitive("apps") })).findings;
    expect(secret.fix).toBe("Mend it.");
  });

  it("says the fault without values where one is secret", () => {
    const rule = own({ cluster: ({ name }, { report }) => report(name, "odd", { withoutValues: "is too long" }) });
    expect(messages(judge(rule, cluster({ name: sensitive("apps") })))[0]).toMatch(/^is too long\. The values are/);
  });

  it("gives its waiver's owner, if there is one", () => {
    const waiverWith = (more: object) =>
      judge(naming, cluster(), { own: { waivers: [{ resource: "apps", reason: "Agreed.", ...more }] } }).findings[0]
        .waiver;
    expect(waiverWith({ owner: "platform" })).toEqual({ reason: "Agreed.", owner: "platform" });
    expect(waiverWith({})).not.toHaveProperty("owner");
  });

  it("leads to its own field and the related ones, also after it is amended", () => {
    const clashing = [metal("a", 1), metal("b", 2, { [VIP]: "10.40.1.10" })];
    const { findings, behind } = judge("address-conflict", inStack("prod", { bareMetalCluster: clashing }));
    expect(findings[0].related[0]).not.toHaveProperty("file");
    for (const finding of [findings[0], behind.amend(findings[0], { fix: "Move it." })]) {
      const { own, related } = behind.fieldsOf(finding);
      expect([own, ...related].map((field) => `${field?.resource.name} ${field?.path}`)).toEqual([
        `b ${VIP}`,
        `a ${VIP}`,
      ]);
    }
  });

  it("has nothing behind it in another run", () => {
    const [finding] = judge(naming, cluster()).findings;
    const { behind } = judge(naming, cluster());
    expect([behind.fieldsOf(finding), behind.extentOf(finding)]).toEqual([{ related: [] }, undefined]);
  });

  it("is shown on the right one of two files' resources at one address", () => {
    const file = (name: string, at: number, changes = {}) =>
      inFile(name, { bareMetalCluster: metal(name, at, changes) }, { id: "this" });
    const rule = own({
      clash: ({ earlier, later }, { report }) => report(earlier.name, "odd", { related: [later.name] }),
    });
    const [finding] = judge(rule, [file("a", 1), file("b", 2, { [VIP]: "10.40.1.10" })]).findings;
    expect([finding.file, ...finding.related.map((one) => one.file)].sort()).toEqual(["a", "b"]);
  });
});

describe("a rule's edits", () => {
  const editing = own({
    cluster: ({ name, network }, { report }) => {
      const size = network.podRanges.known.length;
      report(name, "odd", { edits: [{ field: name, value: `apps-${size}` }] });
    },
  });
  const editsOf = (range: unknown) => {
    const { findings, behind } = judge(editing, cluster({ [PODS]: [range] }));
    return behind.draftOf(findings[0])?.edits;
  };

  it("are dropped once it has read a secret, even an address", () => {
    expect(editsOf("10.0.0.0/16")).toHaveLength(1);
    expect(editsOf(sensitive("10.0.0.0/16"))).toEqual([]);
  });
});

it("tells the author of a rule that throws what to do, and keeps the error", () => {
  const error = new Error("broken");
  const rule = own({
    cluster: () => {
      throw error;
    },
  });
  const { findings, behind } = judge(rule, cluster());
  expect(findings).toMatchObject([{ fix: "Correct the rule." }]);
  expect(behind.draftOf(findings[0])?.thrown).toBe(error);
});

it.each([
  [{ platform: "vmware" }, ["vsphere-apps"]],
  [{ platform: "bare-metal" }, ["in-a-file", "metal-apps"]],
  [{ ownFormats: true }, ["in-a-file"]],
  [{ platform: "vmware", ownFormats: true }, []],
] as const)("calls a rule that is only about %j for %j", (only, names) => {
  const called = new Set<string | undefined>();
  const resources = [
    inStack("prod", { vmwareCluster: {}, bareMetalCluster: {} }),
    inFile("a.yaml", { bmctlCluster: { "metadata.name": "in-a-file" } }),
  ];
  judge(own({ only, cluster: ({ name }) => void called.add(name.known) }), resources);
  expect([...called].sort()).toEqual(names);
});
