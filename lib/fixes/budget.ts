import type { Site } from "../fleet/fleet";

/** This counts resources of the usual size. Judging that many takes about as long as 1,000 sites do. */
const BUDGET = 5_000;
/** This many values cost as much time as one such resource. */
const VALUES_PER_RESOURCE = 50;
const FINDINGS_PER_RESOURCE = 5;

/** Limits how much a run may judge again for its advice, so that advice never makes a large input quadratic. */
export class Budget {
  private left = BUDGET;
  /** Says whether a finding went without advice for lack of time. */
  ranOut = false;

  /** Ask only when there is advice to judge. */
  isSpent(): boolean {
    return (this.ranOut = this.left <= 0);
  }

  /** Pays for one trial of a site. */
  spend({ models }: Site, findings: number): void {
    for (const { resource } of models)
      this.left -= Math.max(1, Math.floor(valuesIn(resource.props) / VALUES_PER_RESOURCE));
    this.left -= findings / FINDINGS_PER_RESOURCE;
  }
}

function valuesIn(value: unknown): number {
  return typeof value === "object" && value
    ? Object.values(value).reduce<number>((sum, one) => sum + valuesIn(one), 1)
    : 1;
}
