import { readModel, type Model } from "../model/read";
import type { Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import { groupBy } from "../util/objects";
import { compareText } from "../util/words";
import { setUpAll, type Config, type Profile } from "../config/config";
import type { Finding } from "./finding";
import type { Site } from "../fleet/fleet";
import { SameResources } from "../fleet/names";
import type { Rule } from "../rule/rule";
import { Run } from "./run";
import type { Setup } from "../config/setup";
import type { Waiver } from "../config/waivers";

export interface CheckOptions {
  readonly config?: Config;
  readonly profile?: Profile;
  readonly now?: Date;
}

export interface CheckResult {
  /** Sorted by resource, rule and path. */
  readonly findings: readonly Finding[];
  /** The gkeonprem resources that were judged. */
  readonly resources: readonly Resource[];
  readonly unusedWaivers: readonly (Waiver & { readonly rule: string })[];
  readonly sites: () => Site[];
}

/** Judges a whole fleet at once. Resources of other providers are passed over. */
export function check(rules: readonly Rule[], resources: readonly Resource[], options: CheckOptions = {}): CheckResult {
  const { config = {}, profile = "production", now = new Date() } = options;
  return checkWith(setUpAll(rules, config, profile), resources, now);
}

export function checkWith(all: readonly Setup[], resources: readonly Resource[], now: Date): CheckResult {
  const setups = all.filter(({ level }) => level !== "disabled");
  const run = new Run({ now, showOnArrival: false });
  for (const setup of setups) if (setup.rule.fleet) run.roster.share(setup);

  const judged: Resource[] = [];
  for (const [resource, model] of latestDeclarations(resources)) {
    if (!resource.deleted) {
      run.roster.add(resource, model);
      judged.push(resource);
    } else if (model) {
      run.roster.withdraw(resource, model);
    }
  }
  const findings: Finding[] = [];
  const collect = (found: readonly Finding[]): void => {
    for (const finding of found) findings.push(finding);
  };
  const [last, others] = [setups.filter(({ rule }) => rule.unchecked), setups.filter(({ rule }) => !rule.unchecked)];
  // What went unread is told only after the last checks, which may add to it.
  for (const stage of [others, last]) {
    for (const resource of judged) collect(run.judge(stage, resource));
    for (const setup of stage) collect(run.finish(setup));
  }
  return {
    findings: findings.sort(inReportOrder),
    resources: judged,
    unusedWaivers: setups.flatMap(({ rule, waivers }) => waivers.unused.map((one) => ({ rule: rule.id, ...one }))),
    sites: () => run.sites(),
  };
}

/** Each gkeonprem resource with its model. Of a cloud resource that two files declare, the later file counts. */
export function latestDeclarations(resources: readonly Resource[]): Map<Resource, Model | undefined> {
  const latest = new Map<Resource, Model | undefined>();
  const earlier = new SameResources<Resource>();
  const files = [...groupBy(resources, ({ file }) => file).values()];
  for (const inFile of files) {
    const read = inFile.filter(({ type }) => isGkeonpremType(type)).map((one) => [one, readModel(one)] as const);
    for (const [resource, model] of read) {
      if (model) for (const replaced of earlier.take(model)) latest.delete(replaced);
      latest.set(resource, model);
    }
    if (inFile !== files.at(-1)) for (const [resource, model] of read) if (model) earlier.add(model, resource);
  }
  return latest;
}

function inReportOrder(a: Finding, b: Finding): number {
  return (
    compareText(a.resource, b.resource) ||
    compareText(a.file ?? "", b.file ?? "") ||
    compareText(a.rule, b.rule) ||
    compareText(a.path, b.path) ||
    compareText(a.fingerprint, b.fingerprint)
  );
}
