import type { output } from "zod";
import { daySchema, parsedText, zod } from "../rule/options";
import { once } from "../util/objects";

/** This is a waiver as a config has it. A baseline also writes `covers`, `about`, `amount` and `needs`. */
export type Waiver = output<ReturnType<typeof waiverSchema>>;

export const waiverSchema = once(() => {
  const z = zod();
  const reason = parsedText("a reason: say why the finding is acceptable", (text) => text.trim() || undefined);
  return z.strictObject({
    resource: z.string().describe("A glob over the whole Pulumi name, cloud name, URN or Terraform address."),
    reason: reason.describe("Why the finding is acceptable."),
    expires: daySchema().optional().describe("The last day on which it applies, as YYYY-MM-DD in UTC."),
    owner: z.string().optional().describe("Who answers for it."),
    stack: z.string().optional().describe("A glob over the stack's name."),
    finding: z.string().optional().describe("The fingerprint of the one finding to waive."),
    covers: z.array(z.string()).optional().describe("In a baseline: a hash of each field that made the fault."),
    about: z.array(z.string()).optional().describe("In a baseline: a hash of each resource that had the fault."),
    amount: z.number().optional().describe("In a baseline: how far the limit was missed."),
    needs: z.array(z.string()).optional().describe("In a baseline: what a run must have to tell that it is repaired."),
  });
});
