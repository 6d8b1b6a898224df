import { Address } from "../model/address";
import { watchReads, type Field } from "../model/field";
import { label } from "../model/identity";
import type { Resource } from "../model/resource";
import { draftOf, fingerprintOf, toFinding, type Draft, type Finding, type Surroundings } from "./finding";
import type { Fleet } from "../fleet/fleet";
import { whyUnreadable, type Gaps } from "./gaps";
import { dayOf } from "../rule/options";
import type { Context, Report } from "../rule/rule";
import type { Setup } from "../config/setup";

/** Runs a rule's checks, notes what they could not read, and turns what they report into findings. */
export class Judge {
  private readonly around: Surroundings;
  /** For each finding across resources, the resource that was being judged when it was made. */
  private readonly madeOn = new Map<string, Resource>();
  private drafts: Draft[] = [];

  constructor(
    private readonly fleet: Fleet,
    private readonly gaps: Gaps,
    private readonly now: Date,
  ) {
    this.around = { modelOf: (resource) => fleet.get(resource)?.model, today: dayOf(now) };
  }

  private readonly report: Report = (subject, message, details) => {
    this.drafts.push(draftOf(subject, message, details));
  };

  /** Runs one check on behalf of a resource, and returns what it reported. */
  run(setup: Setup, judged: Resource, check: (context: Context) => void): Draft[] {
    const drafts: Draft[] = (this.drafts = []);
    const reads = watchReads(() => check({ report: this.report, options: setup.options ?? {}, now: this.now }));
    for (const field of reads) if (field.gap) this.noteGap(field, judged, setup.rule.id);
    if (drafts.length === 0) return drafts;
    // An address hides itself when printed. Anything else that the check read may be in its message, in some form.
    const secret = reads.find(({ gap, value }) => !gap && !(value instanceof Address));
    for (const draft of drafts) {
      draft.secret ??= secret;
      if (!setup.rule.unchecked) for (const field of draft.fields) this.gaps.explain(field);
    }
    return drafts;
  }

  finding(setup: Setup, draft: Draft, shownOn: Resource): Finding {
    return toFinding(setup, draft, shownOn, fingerprintOf(setup, draft, this.around), this.around);
  }

  /**
   * A finding that several resources lead to is made once. With `again`, the resource that first got it gets it anew,
   * as it must when its URN comes twice.
   */
  sharedFinding(setup: Setup, draft: Draft, judged: Resource, shownOn: Resource, again: boolean): Finding | undefined {
    const print = fingerprintOf(setup, draft, this.around);
    const places = draft.oncePerRun ? [] : draft.fields.map(({ resource, path }) => [resource.file, resource.id, path]);
    const key = `${print} ${places.sort().join()}`;
    const first = this.madeOn.get(key);
    if (first && !(again && first.id === judged.id && first.file === judged.file)) return undefined;
    this.madeOn.set(key, judged);
    return toFinding(setup, draft, shownOn, print, this.around);
  }

  /** What cannot be read in an inventory entry or a previous state counts against the resource that needed it. */
  private noteGap(field: Field<unknown>, judged: Resource, rule: string): void {
    const owner = this.fleet.get(field.resource);
    const why = whyUnreadable(field);
    if (owner?.external === false) this.gaps.note(field.resource, field, why, rule);
    else if (owner) this.gaps.note(judged, field, `${why} in the inventory entry of ${label(owner.model)}`, rule);
    else if (field.gap === "secret") this.gaps.note(judged, field, `${why} in the previous state`, rule);
  }
}
