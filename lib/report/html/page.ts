import type { Report } from "../../api/report";
import type { Site } from "../../fleet/fleet";
import type { Field } from "../../model/field";
import { fullLabel } from "../../model/naming";
import type { Model } from "../../model/read";
import type { Resource } from "../../model/resource";
import type { Finding } from "../../rule/finding";
import { sha256 } from "../../util/hash";
import { duplicates, getOrCreate, groupBy } from "../../util/objects";
import { compareNaturally, list } from "../../util/words";
import { blockingFirst } from "../wording";
import { addressPlan, slotsOf, type AddressPlan } from "./address-plan";

export interface SiteView {
  /** No two sites have the same. */
  readonly name: string;
  /** Holds the names of its admin clusters. */
  readonly names: readonly string[];
  readonly findings: readonly Finding[];
  readonly plan: AddressPlan;
}

/**
 * Holds what the sections share. It goes by the identity of fields and resources, since two files may use one address.
 */
export class Page {
  readonly findings: readonly Finding[];
  readonly sites: readonly SiteView[];
  private readonly ids = new Map<object, string>();
  private readonly named = new Set<Field<unknown>>();
  private readonly drawn = new Set<Field<unknown> | Resource>();
  private readonly siteKeys = new Map<Finding | Resource, SiteView[]>();

  constructor(readonly report: Report) {
    this.findings = blockingFirst(report);
    const sites = report.sites();
    const faults = sites.map(() => new Map<Finding, Field<unknown>[]>());
    const faultsAt = new Map(sites.flatMap(({ models }, at) => models.map(({ resource }) => [resource, faults[at]])));
    for (const finding of this.findings) {
      const { own, related } = report.behind.fieldsOf(finding);
      const fields = own ? [own, ...related] : related;
      for (const field of fields) {
        this.named.add(field);
        faultsAt.get(field.resource)?.set(finding, fields);
      }
    }
    const taken = new Map<string, number>();
    const namesakes = new Set(duplicates(sites, nameOf).flat());
    this.sites = sites.map((site, at) => {
      const own = faults[at] ?? new Map<Finding, Field<unknown>[]>();
      const files = namesakes.has(site) ? [...new Set(site.models.flatMap(({ resource }) => resource.file ?? []))] : [];
      const name = nameOf(site) + (files.length > 0 ? ` (${list(files, 2)})` : "");
      const number = taken.set(name, (taken.get(name) ?? 0) + 1).get(name) ?? 1;
      return {
        name: number > 1 ? `${name} #${number}` : name,
        names: site.names,
        findings: [...own.keys()],
        plan: addressPlan(site, own),
      };
    });
    // These anchors mean the same in the next report, so that a link to one can be kept.
    for (const [fingerprint, same] of groupBy(this.findings, (one) => one.fingerprint))
      same.forEach((one, at) => this.ids.set(one, `finding-${fingerprint}${at > 0 ? `-${at + 1}` : ""}`));
    for (const site of this.sites) {
      this.ids.set(site, `site-${sha256(site.name).slice(0, 12)}`);
      for (const finding of site.findings) getOrCreate(this.siteKeys, finding, () => []).push(site);
      for (const holder of site.plan.holders) {
        this.siteKeys.set(holder.model.resource, [site]);
        this.drawn.add(holder.model.resource);
        for (const { field } of slotsOf(holder)) if (this.named.has(field)) this.drawn.add(field);
      }
    }
  }

  /** Gives an anchor that holds none of the user's text. */
  idOf(thing: Finding | Field<unknown> | Resource | SiteView): string {
    return getOrCreate(this.ids, thing, () => `n${this.ids.size}`);
  }

  /** Tells whether a finding names the field. */
  isNamed(field: Field<unknown>): boolean {
    return this.named.has(field);
  }

  /** Gives the field's anchor in the address plan, or else its resource's. What is destroyed or unreadable has none. */
  anchorOf(field: Field<unknown>): string | undefined {
    const place = [field, field.resource].find((one) => this.drawn.has(one));
    return place && this.idOf(place);
  }

  sitesOf(thing: Finding | Resource): readonly SiteView[] {
    return this.siteKeys.get(thing) ?? [];
  }
}

/** Gives the label without the Terraform address, which the page gives on a line of its own. */
export function titleOf(model: Model): string {
  return fullLabel(model).replace(` (${model.resource.id})`, "");
}

function nameOf({ names, models }: Site): string {
  return names.length > 0 ? list(names.toSorted(compareNaturally)) : `Site of ${list(models.map(titleOf), 1)}`;
}
