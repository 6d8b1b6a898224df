import type { Finding } from "../rule/finding";

/** Remembers what Pulumi has been told, since several resources and the end of the stack may lead to one finding. */
export class Told {
  private readonly told = new Map<string, { readonly weight: number; readonly on: string }>();

  /**
   * Keeps the findings that are new, or weigh more than they did, as when a sum outgrows its waiver. A URN that comes again
   * has to be stopped again, so on an arrival it gets its own findings anew.
   */
  news(findings: readonly Finding[], keyOf: (finding: Finding) => string, isArrival: boolean): Finding[] {
    const news = findings.filter((finding) => {
      const earlier = this.told.get(keyOf(finding));
      return !earlier || weightOf(finding) > earlier.weight || (isArrival && earlier.on === finding.resource);
    });
    for (const finding of news) this.told.set(keyOf(finding), { weight: weightOf(finding), on: finding.resource });
    return news;
  }
}

function weightOf({ level, waiver }: Finding): number {
  return waiver ? 0 : level === "advisory" ? 1 : 2;
}
