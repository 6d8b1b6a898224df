import type { Field, Gap } from "../model/field";
import type { Resource } from "../model/resource";
import { getOrCreate } from "../util/objects";
import { compareText } from "../util/words";
import type { Unchecked } from "../rule/rule";

const REASONS: Record<Gap, string> = {
  unknown: "is unknown until apply",
  secret: "is an encrypted or masked secret",
  malformed: "is malformed",
  undeclared: "is not declared",
};

export function whyUnreadable({ path, gap, raw }: Field<unknown>): string {
  return `${path} ${gap === "malformed" && raw === undefined ? "is missing" : REASONS[gap ?? "unknown"]}`;
}

/** What rules needed and could not read, for each resource. */
export class Gaps {
  private readonly noted = new Map<Resource, Map<string, Unchecked & { rules: Set<string> }>>();
  /** The malformed fields that a syntax rule has reported, which need no second mention. */
  private readonly explained = new Map<Resource, Set<string>>();

  note(resource: Resource, field: Field<unknown>, why: string, rule?: string): void {
    const ofResource = getOrCreate(this.noted, resource, () => new Map<string, Unchecked & { rules: Set<string> }>());
    const { rules } = getOrCreate(ofResource, why, () => ({ field, why, rules: new Set<string>() }));
    if (rule !== undefined) rules.add(rule);
  }

  explain(field: Field<unknown>): void {
    if (field.gap === "malformed") getOrCreate(this.explained, field.resource, () => new Set()).add(field.path);
  }

  of(resource: Resource): Unchecked[] {
    const noted = this.noted.get(resource);
    if (!noted) return [];
    return [...noted.values()]
      .filter(({ field }) => !this.explained.get(field.resource)?.has(field.path))
      .sort((a, b) => compareText(a.why, b.why));
  }
}
