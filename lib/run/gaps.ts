import { DIALECTS } from "../model/dialect";
import { Field, type Gap } from "../model/field";
import type { Resource } from "../model/resource";
import { resourceType } from "../model/resource-types";
import type { Unchecked } from "../rule/rule";
import { getOrCreate } from "../util/objects";
import { compareText } from "../util/words";

const REASONS: Record<Exclude<Gap, "unknown">, string> = {
  secret: "is an encrypted or masked secret",
  malformed: "is malformed",
  undeclared: "is not declared",
  "left-out": "is not stored",
};

export function whyUnreadable({ path, gap = "unknown", raw, resource }: Field<unknown>): string {
  const provider = resourceType(resource.declaredAs ?? resource.type)?.provider ?? "terraform";
  if (gap === "unknown") return `${path} ${DIALECTS[provider].unknownValue}`;
  return `${path} ${gap === "malformed" && raw === undefined ? "is missing" : REASONS[gap]}`;
}

type Noted = Unchecked & { readonly rules: Set<string> };

/** What rules needed and could not read, for each resource. */
export class Gaps {
  private readonly noted = new Map<Resource, Map<string, Noted>>();
  /** The malformed fields that a syntax rule has reported, which need no second mention. */
  private readonly explained = new Map<Resource, Set<string>>();

  note(resource: Resource, gap: { field: Field<unknown>; why: string; doubtful?: boolean }, rule?: string): void {
    const ofResource = getOrCreate(this.noted, resource, () => new Map<string, Noted>());
    const { rules } = getOrCreate(ofResource, gap.why, () => ({ doubtful: false, ...gap, rules: new Set<string>() }));
    if (rule !== undefined) rules.add(rule);
  }

  explain(field: Field<unknown>): void {
    if (field.gap === "malformed") getOrCreate(this.explained, field.resource, () => new Set()).add(field.path);
  }

  /** A gap that names no rule is one of the whole resource. */
  blind(rule: string, resource: Resource): boolean {
    return [...(this.noted.get(resource)?.values() ?? [])].some(({ rules }) => rules.size === 0 || rules.has(rule));
  }

  of(resource: Resource): Unchecked[] {
    const noted = this.noted.get(resource);
    if (!noted) return [];
    return [...noted.values()]
      .filter(({ field }) => !this.explained.get(field.resource)?.has(field.path))
      .sort((a, b) => compareText(a.why, b.why));
  }
}
