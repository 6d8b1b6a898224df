import { check, type CheckOptions } from "../../lib/api/check";
import { reportOf as reportFrom, type Report, type ReportOptions } from "../../lib/api/report";
import { readInput } from "../../lib/inputs/read-input";
import type { Scenario } from "../../lib/rule/example";
import { resourcesOf, TEST_CLOCK } from "../../lib/testing";
import { rules } from "../../policies";
import { exportOf, NO_REPAIR, OVERLAP, VALID } from "../cli/documents";

interface Options extends CheckOptions, ReportOptions {
  readonly file?: string;
}

/** The report that `check` makes of a plan or an export. */
export function reportOn(document: unknown, { file = "fleet.json", ...options }: Options = {}): Report {
  const resources = readInput(Buffer.from(JSON.stringify(document))).resources.map((one) => ({ ...one, file }));
  const result = check(rules, resources, { now: new Date(TEST_CLOCK), ...options });
  return { ...reportFrom(result, options), version: "1.2.3" };
}

export const reportOf = (scenario: Scenario, options?: Options) => reportOn(exportOf(scenario), options);

/** Six resources with a mandatory finding, an advisory, a waived finding, a note and an unused waiver. */
export const mixedReport = () =>
  reportOf(
    {
      ...VALID,
      vmwareAdminCluster: NO_REPAIR.vmwareCluster,
      vmwareCluster: OVERLAP.vmwareCluster,
      bareMetalCluster: { "proxy.uri": "proxy.example.com:3128" },
    },
    {
      notes: ["fleet.json calls 1 module."],
      config: {
        proxy: { waivers: ["metal-apps", "vsphere-workers"].map((resource) => ({ resource, reason: "Agreed." })) },
      },
    },
  );

/** Texts that some format would act on, by what they are. */
export const MARKUP = {
  "a script": "<script>document.title='ran'</script>",
  "an image": `"'><img src=x onerror=alert(1)>`,
  "closing tags": "</title></svg></td></failure><b>]]><!--",
  "an entity": "&lt;b&gt; &amp; &#64;",
  "a link": "[here](https://example.com/a) ![](b.png)",
  "bare links": "https://example.com www.example.com team@example.com",
  "a mention": "@acme/team #1",
  "a pipe": "a | b \\| c \\",
  emphasis: "`a` **b** _c_ ~~d~~ $e$ ``",
  braces: "{0} {{1}}",
  newlines: "a\n# b\r\n::error::c\u2028d\u0085e",
  "terminal escapes": "\x1b[2J\x1b]8;;x\x07\x9b31m\u202e\x00\x7f\uffff\ud800",
};

/** A report with the text in every place that a user's words can reach. */
export function reportHolding(text: string): Report {
  const membership = `projects/acme-fleet/locations/global/memberships/${text.replaceAll("/", "")}`;
  const resources = resourcesOf({
    vmwareCluster: { name: text, adminClusterMembership: membership, onPremVersion: text, ...OVERLAP.vmwareCluster },
    vmwareNodePool: { "config.labels": { [text]: text }, "config.taints": [{ key: text, effect: text }] },
  });
  const waivers = [
    { resource: "*", reason: text },
    { resource: `no ${text}`, reason: text, finding: text },
  ];
  return reportOn(exportOf(resources), { file: text, notes: [text], config: { "taint-effect": { waivers } } });
}
