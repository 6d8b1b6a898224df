import { z } from "zod";
import { matchesGlob } from "../util/glob";
import { groupBy } from "../util/objects";
import { dayOption, parsedText } from "../rule/options";

const words = parsedText("a reason: say why the finding is acceptable", (text) => text.trim() || undefined);

export const waiverSchema = z.strictObject({
  resource: z.string().describe("A glob over the whole Pulumi name, cloud name, URN or Terraform address."),
  reason: words.describe("Why the finding is acceptable."),
  expires: dayOption.optional().describe("The last day on which it applies, as YYYY-MM-DD in UTC."),
  stack: z.string().optional().describe("A glob over the stack's name."),
  finding: z.string().optional().describe("The fingerprint of the one finding to waive."),
});

export type Waiver = z.output<typeof waiverSchema>;

export interface WaiverTarget {
  /** Every name of every resource that the finding is about. */
  readonly names: readonly string[];
  readonly stack: string | undefined;
  readonly fingerprint: string;
}

/** One rule's waivers. A baseline holds thousands, so they are found by fingerprint. */
export class Waivers {
  private readonly byFinding: Map<string | undefined, Waiver[]>;
  private readonly matched = new Set<Waiver>();

  constructor(private readonly all: readonly Waiver[]) {
    this.byFinding = groupBy(all, ({ finding }) => finding);
  }

  /** A waiver in force if there is one, and otherwise one that has expired. */
  find({ names, stack, fingerprint }: WaiverTarget, today: string): { waiver: Waiver; expired: boolean } | undefined {
    const candidates = [...(this.byFinding.get(fingerprint) ?? []), ...(this.byFinding.get(undefined) ?? [])];
    const matching = candidates.filter(
      (waiver) =>
        (waiver.stack === undefined || (stack !== undefined && matchesGlob(waiver.stack, stack))) &&
        names.some((name) => matchesGlob(waiver.resource, name)),
    );
    for (const waiver of matching) this.matched.add(waiver);
    const inForce = matching.find(({ expires }) => expires === undefined || today <= expires);
    const waiver = inForce ?? matching[0];
    return waiver && { waiver, expired: !inForce };
  }

  get unused(): Waiver[] {
    return this.all.filter((waiver) => !this.matched.has(waiver));
  }
}
