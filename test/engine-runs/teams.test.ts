import { afterAll, beforeAll, expect, it } from "vitest";
import { parse } from "yaml";
import { Engine } from "../../scripts/engine/engine";
import { folderWith } from "../cli/command";
import { metal } from "../engine/support";
import { describeWithPulumi } from "../tools";
import { declareSample, messageOf, verdicts } from "./support";

const CONTACT = "https://wiki.example.com/gdc-exceptions";
const config = { fleet: { teamWaivers: { rules: ["anti-affinity"], maxDays: 180 }, contact: CONTACT } };
const NO_AFFINITY = { "antiAffinityGroups.aagConfigDisabled": true };
const keeping = (waivers: unknown) => ({ "gkeonprem-policy:waivers": JSON.stringify(waivers) });

describeWithPulumi()("a team that did not install the pack", () => {
  let engine: Engine;
  beforeAll(() => void (engine = new Engine()));
  afterAll(() => engine.dispose());
  const store = () => declareSample("vmwareCluster", "store-7", NO_AFFINITY);

  it("gets the line that waives its finding, which works once it has a reason, in `check` too", async () => {
    const message = messageOf(await engine.preview(store, { config }), "anti-affinity")!;
    expect(message).toMatch(/Read https:.*gkeonprem-policy:waivers/s);
    const [waiver] = parse(/To waive it: (.*)/.exec(message)![1]);
    const pasted = await engine.preview(store, { config, stackConfig: keeping([waiver]) });
    expect([pasted.passed, messageOf(pasted, "anti-affinity")]).toEqual([
      false,
      expect.stringContaining("gives no reason"),
    ]);

    const stackConfig = keeping([{ ...waiver, reason: "This store has two hosts." }]);
    const waived = await engine.preview(store, { config, stackConfig });
    expect([waived.passed, messageOf(waived, "anti-affinity")?.match(/waived by the team until /)]).toEqual([
      true,
      expect.anything(),
    ]);
    expect(messageOf(waived, "anti-affinity")).not.toMatch(/Set it to|Read http/);
    expect((await engine.preview(store, { stackConfig })).passed).toBe(false);

    const { output } = await engine.preview(store, { pack: null, stackConfig, flags: ["--json"] });
    const { check } = folderWith({ "preview.json": output, "c.json": config });
    expect([(await check("preview.json --config c.json")).status, (await check("preview.json")).status]).toEqual([
      0, 1,
    ]);
  });

  it("is not stopped by a list that is malformed", async () => {
    const outcome = await engine.preview(() => declareSample("vmwareCluster", "apps"), {
      config,
      stackConfig: { "gkeonprem-policy:waivers": "{" },
    });
    expect([outcome.passed, verdicts(outcome)]).toEqual([true, []]);
  });

  it("reads each cause once, and once whom to ask", async () => {
    const ONE_NODE = {
      "controlPlaneNode.replicas": 1,
      "networkConfig.controlPlaneV2Config.controlPlaneIpBlock.ips": [{ ip: "10.20.2.11" }],
    };
    const outcome = await engine.preview(
      () => {
        declareSample("vmwareCluster", "small", ONE_NODE);
        declareSample(
          "bareMetalCluster",
          "split",
          metal("split", 9, { "loadBalancer.metalLbConfig.addressPools.0.addresses": [..."10.40.9.100"] }),
        );
        for (const index of [1, 2, 3])
          declareSample(
            "bareMetalCluster",
            `shop-${index}`,
            metal(`shop-${index}`, index, { bareMetalVersion: "1.33.1200" }),
          );
      },
      { config },
    );
    expect(verdicts(outcome).filter((one) => !one.includes("known-issues"))).toEqual([
      "advisory version-supported shop-1",
      "mandatory address-pools split",
      "mandatory control-plane-replicas small",
    ]);
    expect(messageOf(outcome, "version-supported")).toMatch(/same goes for "shop-2".*"shop-3"/);
    expect(outcome.violations.filter(({ message }) => message.includes(CONTACT))).toHaveLength(1);
  });
});
