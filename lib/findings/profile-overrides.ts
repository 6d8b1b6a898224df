import type { Fleet } from "../fleet/fleet";
import { stackNameOf, type Resource } from "../model/resource";
import type { FleetSettings } from "../fleet/settings";
import type { Rule } from "../rule/rule";
import { appliesTo } from "./waivers";

/** Judges some resources under a milder profile, as the fleet option `profiles` says. */
export class ProfileOverrides {
  constructor(
    private readonly entries: FleetSettings["profiles"],
    private readonly fleet: Fleet,
    private readonly namesOf: (resource: Resource) => string[],
  ) {}

  /** Gives the profile that makes a finding a warning. Every one of its resources must be under one that does. */
  profileOf({ basis }: Rule, resources: readonly Resource[]): string | undefined {
    const overrides = this.entries.filter(({ profile }) => profile === "audit" || basis === "practice");
    if (overrides.length === 0) return undefined;
    const profiles = resources.map((resource) => {
      const targets = this.targetsOf(resource);
      return overrides.find((entry) =>
        targets.every((target) => appliesTo({ ...entry, resource: entry.resource ?? "*" }, target)),
      )?.profile;
    });
    return profiles.includes(undefined) ? undefined : profiles[0];
  }

  /** A pool follows its cluster, whatever it is called itself. */
  private targetsOf(resource: Resource): { names: string[]; stack: string | undefined }[] {
    const member = this.fleet.get(resource);
    const targetOf = (one: Resource): { names: string[]; stack: string | undefined } => ({
      names: this.namesOf(one),
      stack: stackNameOf(one),
    });
    if (member?.model.kind !== "pool") return [targetOf(resource)];
    const clusters = this.fleet.links.parentsOf(member).map(({ model }) => targetOf(model.resource));
    return clusters.length > 0 ? clusters : [{ names: [member.identity.cluster ?? ""], stack: stackNameOf(resource) }];
  }
}
