import { afterAll, beforeAll, expect, it } from "vitest";
import { Engine, type Outcome } from "../../scripts/engine/engine";
import { declareFaultyFleet } from "../fixtures/pulumi/fleet";
import { checked, identities } from "../inputs/fixtures";
import { describeWithPulumi } from "../tools";

describeWithPulumi()("the faulty fleet under pulumi preview --policy-pack", () => {
  let engine: Engine;
  let outcome: Outcome;
  beforeAll(async () => {
    engine = new Engine();
    outcome = await engine.preview(declareFaultyFleet);
  });
  afterAll(() => engine.dispose());

  const live = () =>
    identities(
      outcome.violations.map(({ policyName, enforcementLevel, message }) => ({
        rule: policyName,
        level: enforcementLevel,
        fingerprint: /\[finding (\w+)]/.exec(message)?.[1],
      })),
    );

  it("is blocked for its seven faults", () => {
    expect(outcome.passed).toBe(false);
    expect(outcome.violations).toHaveLength(7);
  });

  it.each([
    "terraform/fleet.plan.json",
    "terraform/fleet.state.json",
    "cdktf/fleet.json",
    "pulumi/fleet.export.json",
    "pulumi/fleet.preview.json",
  ])("gives the findings that check gives for %s", (file) => {
    expect(identities(checked(file).findings)).toEqual(live());
  });

  // The stored preview is of one release of the CLI; this one is of whichever is installed.
  it("gives the findings that check gives for this CLI's own preview --json", async () => {
    const { output } = await engine.preview(declareFaultyFleet, { pack: null, flags: ["--json"] });
    expect(identities(checked(Buffer.from(output)).findings)).toEqual(live());
  });
});
