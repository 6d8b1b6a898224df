import { describe, expect, it } from "vitest";
import { Sensitive } from "../../lib/model/resource";
import { unknown } from "../../lib/testing";
import { inStack, knowing, messages, metal, NODE, pools, streamed, verdicts, VIP } from "./support";

const CAPACITY = "static-ip-capacity";
const prod = (scenario, more = {}) => inStack("prod", scenario, more);
const cluster = prod({ vmwareCluster: {} });
const sized = (...sizes) => prod({ vmwareNodePool: pools(...sizes) });
const shop = (changes = {}) => prod({ bareMetalCluster: metal("shop", 1, changes) });
const rival = () => prod({ bareMetalCluster: metal("rival", 2, { [VIP]: "10.40.1.10" }) });

it("stops the resource that completes a fault, once", () => {
  expect(verdicts(streamed(CAPACITY, [cluster, sized(2, 2, 2)]).onArrival)).toEqual([`mandatory ${CAPACITY} pool-2`]);
  expect(verdicts(streamed(CAPACITY, [sized(2, 2), cluster]))).toEqual([`mandatory ${CAPACITY} vsphere-apps`]);
});

it("sets pools that came first against their cluster and its site", () => {
  const pool = prod({ bareMetalNodePool: { bareMetalCluster: "shop", [NODE]: "10.30.1.11" } });
  const { onArrival, atEnd } = streamed("address-conflict", [pool, prod({ bareMetalAdminCluster: {} }), shop()]);
  expect([verdicts(onArrival), atEnd]).toEqual([["mandatory address-conflict shop"], []]);
  expect(
    verdicts(streamed("version-skew", [shop({ bareMetalVersion: "1.36.0" }), prod({ bareMetalAdminCluster: {} })])),
  ).toEqual(["mandatory version-skew metal-admin"]);
});

it("waits for the last resource before it misses something", () => {
  expect(streamed("worker-count", [cluster, sized(1, 2)]).findings).toEqual([]);
  const { onArrival, atEnd } = streamed("worker-count", [sized(1, 1), cluster]);
  expect([onArrival, verdicts(atEnd)]).toEqual([[], ["advisory worker-count vsphere-apps"]]);
});

it("tells of a gap once: on arrival where it can, and otherwise at the end", () => {
  const early = streamed("worker-count", [cluster, sized(unknown)]);
  expect([verdicts(early.onArrival), early.atEnd]).toEqual([["advisory not-checked pool-1"], []]);
  const late = streamed("worker-count", [sized(unknown), cluster]);
  expect([late.onArrival, verdicts(late.atEnd)]).toEqual([[], ["advisory not-checked pool-1"]]);
});

it("reports a resource without inputs", () => {
  expect(messages(streamed("address-conflict", prod({ vmwareCluster: {} }, { props: {} })))).toEqual([
    expect.stringContaining("it arrived without inputs"),
  ]);
});

it("withholds a sum that holds a secret which came earlier", () => {
  const [message] = messages(streamed(CAPACITY, [cluster, sized(new Sensitive(2), 71)]));
  expect(message).toContain("The values are withheld, since config.replicas is sensitive.");
  expect(message).not.toMatch(/\d/);
});

it("shows a finding about the whole run once", () => {
  expect(verdicts(streamed("fleet", sized(1, 1), { fleet: { ...knowing().fleet, maxAgeDays: 1 } }))).toEqual([
    "advisory fleet pool-1",
  ]);
});

describe("a URN that comes again", () => {
  it("counts at its new size", () => {
    const [first, second] = sized(1, 2);
    expect(streamed(CAPACITY, [cluster, sized(3), [first, second]]).findings).toEqual([]);
    expect(messages(streamed(CAPACITY, [cluster, sized(1, 1), sized(3)]))).toEqual([
      expect.stringContaining("needs 5"),
    ]);
  });

  it("gives up its old addresses, and is no namesake of its old self", () => {
    expect(streamed("address-conflict names", [shop(), shop({ [VIP]: "10.40.1.9" }), rival()]).findings).toEqual([]);
  });

  it("is no parent under its old name", () => {
    const named = (name) => prod({ vmwareCluster: { name } }, { name: "shop" });
    expect(streamed(CAPACITY, [named("vsphere-apps"), named("other"), sized(9)]).findings).toEqual([]);
    expect(verdicts(streamed(CAPACITY, [named("vsphere-apps"), named("vsphere-apps"), sized(9)]))).toEqual([
      `mandatory ${CAPACITY} pool-1`,
    ]);
  });

  it("is stopped again, and its partner is not", () => {
    expect(verdicts(streamed("address-conflict", [shop(), rival(), rival()]))).toEqual(
      Array(2).fill("mandatory address-conflict rival"),
    );
    expect(verdicts(streamed("address-conflict", [shop(), rival(), shop()]))).toEqual([
      "mandatory address-conflict rival",
    ]);
  });

  it("is still compared with its entry", () => {
    const config = knowing(prod({ bareMetalCluster: metal("shop", 1) }, { isState: true }));
    const moved = () => shop({ [VIP]: "10.40.1.9" });
    expect(verdicts(streamed("immutable-fields", [moved(), moved()], config))).toEqual(
      Array(2).fill("mandatory immutable-fields shop"),
    );
  });
});

describe("an entry of the running stack", () => {
  it("does not stop a resource that takes an address which its owner gives up later", () => {
    expect(streamed("address-conflict", [rival(), shop({ [VIP]: "10.40.1.9" })], knowing(shop())).findings).toEqual([]);
  });

  it("holds its addresses when no resource claims it", () => {
    const { onArrival, atEnd } = streamed("address-conflict", rival(), knowing(shop()));
    expect([onArrival, verdicts(atEnd)]).toEqual([[], ["mandatory address-conflict rival"]]);
  });

  it("repeats no finding when it joins late", () => {
    const config = knowing(prod({ bareMetalCluster: metal("old", 3) }));
    expect(verdicts(streamed("address-conflict", [shop(), rival()], config))).toEqual([
      "mandatory address-conflict rival",
    ]);
  });

  it("is not held back when it is another stack's", () => {
    const config = knowing(inStack("lab", { bareMetalCluster: metal("shop", 1) }));
    expect(verdicts(streamed("address-conflict", rival(), config).onArrival)).toEqual([
      "mandatory address-conflict rival",
    ]);
  });
});
