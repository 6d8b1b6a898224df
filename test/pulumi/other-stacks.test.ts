import { expect, it } from "vitest";
import { ruleById, type Config, type Resource } from "../../lib";
import { recordOf } from "../../lib/inputs/pulumi/records";
import { Past } from "../../lib/changes/past";
import { optionsOf } from "../../lib/config/config";
import { RuleSet } from "../../lib/engine/rule-set";
import { loadInventory } from "../../lib/inventory/read";
import { UNREADABLE, sensitive } from "../../lib/model/resource";
import { StackJudge } from "../../lib/pulumi/stack-judge";
import { StackRules } from "../../lib/pulumi/stack-rules";
import { inStack, inventoryOf, metal, now, pools, verdicts, VIP, told } from "../engine/support";

const own = (scenario) => inStack("prod", scenario);

/** Previews a change of the stack `prod` beside a sibling that was read by default. Without `before`, its state is unread. */
function preview(ids: string, sibling: object, before: Resource[] | undefined, after: Resource[], config: Config = {}) {
  const ruleSet = new RuleSet(ids.split(" ").map(ruleById));
  const rules = new StackRules(ruleSet, {}, now);
  for (const rule of ruleSet.all) rules.add(rule, () => optionsOf(config, rule.id));
  const judge = new StackJudge(rules, after[0].id, "preview");
  const entries = loadInventory(inventoryOf(inStack("lab", sibling, { isState: true }), now)).resources.map((one) => ({
    ...one,
    entry: { ...one.entry!, stack: "acme/fleet/lab", isCurrent: true, isByDefault: true },
  }));
  const past =
    before &&
    new Past(
      before.map((resource) => recordOf({}, resource)!),
      true,
    );
  judge.restart({ past, entries, covered: new Set() });
  const findings = after.flatMap((resource) => {
    judge.arrive({ resource, aliases: [] });
    return ruleSet.all.flatMap((rule) => told(judge.judge(rule, resource.id), rule));
  });
  const end = judge.conclude(after.map(({ id, type }) => ({ urn: id, type, wiredTo: [], hasServerOutputs: false })));
  return [...findings, ...ruleSet.all.flatMap((rule) => told(end, rule))].filter(
    ({ message }) => !message.startsWith("The admin"),
  );
}

const SHOP = { bareMetalCluster: metal("shop", 1) };
const rival = (changes = {}) => own({ bareMetalCluster: metal("rival", 2, { [VIP]: "10.40.1.10", ...changes }) });

it.each([
  ["creates the cluster", [], "mandatory"],
  ["alters the VIP", rival({ [VIP]: "10.40.2.10" }), "mandatory"],
  ["alters another field", rival({ description: "Before" }), "advisory"],
  ["may leave an encrypted block as it is", rival({ loadBalancer: UNREADABLE }), "advisory"],
  ["cannot be told", undefined, "advisory"],
])("gives a conflict with a sibling its level by the change, which %s", (_, before, level) => {
  expect(verdicts(preview("address-conflict", SHOP, before, rival()))).toEqual([`${level} address-conflict rival`]);
});

it("does not take a secret that stays for an alteration", () => {
  const [before, after] = [UNREADABLE, sensitive("10.40.1.10")].map((vip) => rival({ [VIP]: vip }));
  expect(verdicts(preview("address-conflict", SHOP, before, after))).toEqual(["advisory address-conflict rival"]);
});

it("blocks the deletion of the last MetalLB pool of a sibling's cluster", () => {
  const [balancer, batch] = own({
    vmwareNodePool: pools(1, 1).map((one, at) => ({ ...one, "config.enableLoadBalancer": at === 0 })),
  });
  expect(verdicts(preview("upgrade-path", { vmwareCluster: {} }, [balancer, batch], [batch]))).toEqual([
    "mandatory upgrade-path pool-2",
  ]);
});

it("only warns of what cannot be read in a sibling, and names it", () => {
  const sibling = { vmwareAdminCluster: { networkConfig: undefined } };
  expect(preview("address-conflict", sibling, [], own({ vmwareCluster: {} }))).toMatchObject([
    { rule: "not-checked", level: "advisory", message: expect.stringContaining("the stack acme/fleet/lab") },
  ]);
});

it("never takes a sibling's cluster for the past of a copy", () => {
  const copy = own({ bareMetalCluster: metal("shop", 2) });
  expect(preview("immutable-fields", SHOP, undefined, copy)).toEqual([]);
  expect(verdicts(preview("immutable-fields cluster-replacement", SHOP, [], copy))).toEqual([
    "mandatory cluster-replacement shop",
  ]);
});

it("names an admin cluster of the option sites that no stack has", () => {
  const config = { fleet: { sites: [["metal-admin", "metal-admn"]] } };
  expect(preview("address-conflict", { bareMetalAdminCluster: {} }, [], own(SHOP), config)).toMatchObject([
    { rule: "fleet", level: "advisory", message: expect.stringContaining('"metal-admn", which is not in sight') },
  ]);
});
