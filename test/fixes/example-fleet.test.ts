import { expect, it } from "vitest";
import { faulty } from "../../examples/fleet/choices";
import { declareFleet } from "../../examples/fleet/fleet";
import { pulumiResource } from "../../lib/inputs/pulumi/values";
import { declaredBy } from "../../scripts/engine/mock-run";
import { expectEditsToHold, findingsIn, inPulumi } from "./support";

it("the example fleet's edits clear each finding that has some", async () => {
  const declared = await declaredBy(() => declareFleet(faulty));
  const input = inPulumi(declared.map(({ urn, type, inputs }) => pulumiResource(urn, type, inputs, {})));
  expect(expectEditsToHold(input)).toBe(4);
  const left = findingsIn(input.with(findingsIn(input).flatMap(({ edits = [] }) => edits)));
  expect(left.map(({ rule }) => rule).sort()).toEqual(["address-conflict", "control-plane-ha", "version-format"]);
});
