import type { Fleet } from "../fleet/fleet";
import { unreadAddresses, type Member } from "../fleet/member";
import { DIALECTS } from "../model/dialect";
import type { Field, Gap } from "../model/field";
import { label, stableName } from "../model/naming";
import type { Model } from "../model/read";
import { LEFT_OUT, stackOf, type Resource } from "../model/resource";
import { resourceType } from "../model/resource-types";
import type { Unchecked } from "../findings/draft";
import type { Rule } from "../rule/rule";
import { getOrCreate } from "../util/objects";
import { compareText } from "../util/words";

const REASONS: Record<Exclude<Gap, "unknown">, string> = {
  secret: "is an encrypted or masked secret",
  malformed: "is malformed",
  undeclared: "is not declared",
  "left-out": "is not stored",
  "not-in-format": "is no field of this format",
};

export function whyUnreadable({ path, keys, gap = "unknown", raw, resource }: Field<unknown>): string {
  const provider = resourceType(resource.declaredAs ?? resource.type)?.provider ?? "terraform";
  if (gap === "not-in-format") return `${keys.join(".")} ${REASONS[gap]}`;
  if (gap === "unknown") return `${path} ${DIALECTS[provider].unknownValue}`;
  return `${path} ${gap === "malformed" && raw === undefined ? "is missing" : REASONS[gap]}`;
}

type Noted = Unchecked & { readonly rules: Set<string> };

/** Keeps what the rules needed and could not read, under the resource that has to answer for it. */
export class UncheckedFields {
  private readonly noted = new Map<Resource, Map<string, Noted>>();
  /** A malformed field that a syntax rule has reported needs no second mention. */
  private readonly reported = new Map<Resource, Set<string>>();

  /** Holds what the rules needed of other stacks' states, and could not have. Nobody here can mend that. */
  readonly hiddenInStacks = new Set<Field<unknown>>();
  /** A rule needed an encrypted value of a previous state. */
  needsDecryption = false;

  constructor(
    private readonly fleet: Fleet,
    private readonly deleted: ReadonlyMap<Resource, Model>,
  ) {}

  /** An entry without a rule stands for all rules. */
  add(resource: Resource, entry: { field: Field<unknown>; why: string; doubtful?: boolean }, rule?: string): void {
    const ofResource = getOrCreate(this.noted, resource, () => new Map<string, Noted>());
    const { rules } = getOrCreate(ofResource, entry.why, () => ({
      doubtful: false,
      ...entry,
      rules: new Set<string>(),
    }));
    if (rule !== undefined) rules.add(rule);
  }

  /** What cannot be read in an external member or a previous state counts against the resource that needed it. */
  addRead(field: Field<unknown>, judged: Resource, rule: string): void {
    const { resource } = field;
    const owner = this.fleet.get(resource);
    const why = whyUnreadable(field);
    this.needsDecryption ||= field.gap === "secret";
    if (owner?.external === false || this.deleted.has(resource)) {
      this.add(resource, { field, why }, rule);
    } else if (owner && resource.entry && resource.isState && stackOf(resource.id) && field.raw === LEFT_OUT) {
      this.hiddenInStacks.add(field);
    } else if (owner) {
      const { entry } = resource;
      const where = entry ? (entry.stack ? `the stack ${entry.stack}, in` : "the inventory entry of") : "the forgotten";
      const doubtful = entry?.isByDefault === true;
      this.add(judged, { field, why: `${why} in ${where} ${label(owner.model)}`, doubtful }, rule);
    } else if (resource.entry) {
      this.add(judged, { field, why: `${why} in its inventory entry`, doubtful: !resource.isState }, rule);
    } else if (field.gap === "secret" || field.gap === "unknown") {
      this.add(judged, { field, why: `${why} in the previous state` }, rule);
    }
  }

  /** A rule across resources needs each resource's links, and its addresses if it looks for clashes. */
  addLinks({ id, clash }: Rule, member: Member): void {
    const { resource, root, parent } = member.model;
    for (const field of clash ? [...member.unreadLinks, ...unreadAddresses(member)] : member.unreadLinks) {
      this.add(resource, { field, why: whyUnreadable(field) }, id);
    }
    if (clash) for (const field of this.fleet.unreadNear(member)) this.addRead(field, resource, id);
    if (resource.conditional) {
      this.add(resource, { field: root, why: "its count or for_each means that it may not exist" }, id);
    } else if (member.admin && !member.admin.name) {
      const why = "its file names no admin cluster, and several are in sight; name its own in the fleet option admins";
      this.add(resource, { field: root, why }, id);
    } else if (this.fleet.links.isAmbiguous(member)) {
      this.add(
        resource,
        { field: parent, why: `${parent.path || "its link to its admin cluster"} could name more than one cluster` },
        id,
      );
    }
  }

  markReported(field: Field<unknown>): void {
    if (field.gap === "malformed") getOrCreate(this.reported, field.resource, () => new Set()).add(field.path);
  }

  isReported({ resource, path }: Field<unknown>): boolean {
    return this.reported.get(resource)?.has(path) === true;
  }

  affects(rule: string, resource: Resource): boolean {
    return [...(this.noted.get(resource)?.values() ?? [])].some(({ rules }) => rules.size === 0 || rules.has(rule));
  }

  of(resource: Resource): Unchecked[] {
    return [...(this.noted.get(resource)?.values() ?? [])]
      .filter(({ field }) => !this.isReported(field))
      .map((one) => ({ ...one, fix: this.membershipHint(one.field) }))
      .sort((a, b) => compareText(a.why, b.why));
  }

  /** A membership that is unknown, and leads to no one admin cluster, can be written out instead. */
  private membershipHint(field: Field<unknown>): string | undefined {
    const model = this.fleet.get(field.resource)?.model;
    if (model?.kind !== "user" || field !== model.parent || field.gap !== "unknown") return undefined;
    const admin = this.fleet.onlyAdminOn(model.platform);
    const name = admin && stableName(admin.model);
    const project = admin?.model.project.sensitive ? undefined : admin?.identity.projectId;
    const literal = `projects/${(name && project) ?? "PROJECT"}/locations/global/memberships/${name ?? "ADMIN"}`;
    return `Write the literal membership, as in "${literal}" (a regional one has its region for global), and make the cluster depend on its admin cluster explicitly.`;
  }
}
