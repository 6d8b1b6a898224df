import { Fleet } from "../fleet/fleet";
import { unreadAddresses, type Member } from "../fleet/member";
import { Field } from "../model/field";
import { label, stableName } from "../model/naming";
import type { Model } from "../model/read";
import type { Resource } from "../model/resource";
import type { Rule } from "../rule/rule";
import { Gaps, whyUnreadable } from "./gaps";

/** Decides on which resource, and in which words, an unreadable input is noted. */
export class Needs {
  constructor(
    private readonly fleet: Fleet,
    private readonly gaps: Gaps,
    private readonly deleted: ReadonlyMap<Resource, Model>,
  ) {}

  /** A membership that is unknown, and leads to no one admin cluster, can be written out instead. */
  membershipHint(field: Field<unknown>): string | undefined {
    const model = this.fleet.get(field.resource)?.model;
    if (model?.kind !== "user" || field !== model.parent || field.gap !== "unknown") return undefined;
    const admin = this.fleet.onlyAdminOn(model.platform);
    const name = admin && stableName(admin.model);
    const project = admin?.model.project.sensitive ? undefined : admin?.identity.projectId;
    const literal = `projects/${(name && project) ?? "PROJECT"}/locations/global/memberships/${name ?? "ADMIN"}`;
    return `Write the literal membership, as in "${literal}" (a regional one has its region for global), and make the cluster depend on its admin cluster explicitly.`;
  }

  /** What cannot be read in an external member or a previous state counts against the resource that needed it. */
  noteGap(field: Field<unknown>, judged: Resource, rule: string): void {
    const { resource } = field;
    const owner = this.fleet.get(resource);
    const why = whyUnreadable(field);
    if (owner?.external === false || this.deleted.has(resource)) {
      this.gaps.note(resource, { field, why }, rule);
    } else if (owner) {
      const where = resource.entry ? "the inventory entry of" : "the forgotten";
      this.gaps.note(judged, { field, why: `${why} in ${where} ${label(owner.model)}` }, rule);
    } else if (resource.entry) {
      this.gaps.note(judged, { field, why: `${why} in its inventory entry`, doubtful: !resource.isState }, rule);
    } else if (field.gap === "secret" || field.gap === "unknown") {
      this.gaps.note(judged, { field, why: `${why} in the previous state` }, rule);
    }
  }

  /** A rule across resources needs each resource's links, and its addresses if it looks for clashes. */
  noteLinks({ id, clash }: Rule, member: Member): void {
    const { resource, root, parent } = member.model;
    for (const field of clash ? [...member.unreadLinks, ...unreadAddresses(member)] : member.unreadLinks) {
      this.gaps.note(resource, { field, why: whyUnreadable(field) }, id);
    }
    if (clash) for (const field of this.fleet.unreadNear(member)) this.noteGap(field, resource, id);
    if (resource.conditional) {
      this.gaps.note(resource, { field: root, why: "its count or for_each means that it may not exist" }, id);
    } else if (member.admin && !member.admin.name) {
      const why = "its file names no admin cluster, and several are in sight; name its own in the fleet option admins";
      this.gaps.note(resource, { field: root, why }, id);
    } else if (this.fleet.links.isAmbiguous(member)) {
      this.gaps.note(
        resource,
        { field: parent, why: `${parent.path || "its link to its admin cluster"} could name more than one cluster` },
        id,
      );
    }
  }
}
