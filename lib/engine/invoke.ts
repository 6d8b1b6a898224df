import type { ConfiguredRule } from "../config/configured-rule";
import { draftOf, type DraftFinding } from "../findings/draft";
import type { Tables } from "../google/tables";
import { Address } from "../model/address";
import { watchKeys, type Block } from "../model/block";
import { watchReads, type Field } from "../model/field";
import { formatLacks, pathFault, ofAnyFormat } from "../model/guards";
import type { Model } from "../model/read";
import type { Resource } from "../model/resource";
import type { Context, Report } from "../rule/rule";
import { isTrusted, strayFunctionsOf } from "../rule/validate";
import { quote, withoutCredentials } from "../util/printable";
import { callsOf, type Calls } from "./calls";

/** Holds what came of one call of a check. */
export interface Outcome {
  readonly drafts: readonly DraftFinding[];
  /** Holds the unreadable and the sensitive fields that it asked for. */
  readonly reads: readonly Field<unknown>[];
}

const NONE: readonly never[] = [];

/** Calls one rule's checks. Whatever a check does wrong becomes a finding of that rule, and the run goes on. */
export class Invoker {
  readonly calls: Calls;
  private readonly isTrusted: boolean;
  private readonly context: Context;
  private drafts: DraftFinding[] | undefined;

  constructor(
    private readonly configured: ConfiguredRule,
    now: Date,
    tables: Tables,
    fleet?: Context["fleet"],
  ) {
    this.calls = callsOf(configured.rule);
    this.isTrusted = isTrusted(configured.rule);
    const report: Report = (subject, message, details) =>
      void (this.drafts ??= []).push(draftOf(subject, message, details));
    this.context = Object.freeze({ report, options: configured.options ?? {}, now: new Date(now), tables, fleet });
  }

  invoke(judged: Model, check: (context: Context) => unknown): Outcome {
    this.drafts = undefined;
    let failure: { error: unknown } | undefined;
    const run = (): void => {
      try {
        const result = check(this.context);
        if (result instanceof Promise) {
          result.catch(() => undefined);
          throw new Error("a check may not be async, since its findings would come too late");
        }
      } catch (error) {
        failure = { error };
      }
    };
    const reads = watchReads(
      this.isTrusted ? run : () => watchKeys(run, (resource, keys) => this.checkKeys(judged, resource, keys)),
    );
    const drafts: readonly DraftFinding[] = this.drafts ?? NONE;
    if (drafts.length > 0) withholdSecrets(drafts, reads);
    if (!failure) return { drafts, reads };

    const cause = reads.some(({ gap }) => !gap)
      ? "its error is withheld, since it read a sensitive value"
      : withoutCredentials(String(failure.error));
    const draft = draftOf(
      judged.root,
      `The rule ${this.configured.rule.id} failed, and checked nothing here: ${cause}`,
      {
        fix: "Correct the rule.",
        aspect: "failed",
      },
    );
    return { drafts: [...drafts, { ...draft, unwaivable: true, thrown: failure.error ?? new Error(cause) }], reads };
  }

  /** Gives what is wrong with the rule or its options, before any check has run. */
  faults({ root }: Model): readonly DraftFinding[] {
    const { rule, options, problems } = this.configured;
    if (problems.length === 0 && this.isTrusted) return NONE;
    const fix = `Correct the config of ${rule.id}${options ? "" : ", which cannot run until then"}.`;
    return [
      ...problems.map(({ option, message, ignored }) => ({
        ...draftOf(root, message, { fix, aspect: option, doubtful: ignored }),
        unwaivable: true,
      })),
      ...strayFunctionsOf(rule).map((key) =>
        warning(root, `the rule has ${quote(key)}, which is no check and is never called`),
      ),
    ];
  }

  /** Tells whether the format lacks a field that another has. A newer provider may have any key, so one that none has only warns. */
  private checkKeys({ root }: Model, resource: Resource, keys: readonly (string | number)[]): boolean {
    const named = keys.filter((key) => typeof key === "string");
    const path = pathFault(named, ofAnyFormat());
    if (!path) return formatLacks(resource, named);
    (this.drafts ??= []).push({
      ...warning(root, `the rule reads a field that no gkeonprem type has: ${path}`),
      isStrayRead: true,
    });
    return false;
  }
}

function withholdSecrets(drafts: readonly DraftFinding[], reads: readonly Field<unknown>[]): void {
  // An address hides itself when printed. Anything else that the check read may be in its message, in some form.
  const secret = reads.find(({ gap, peek }) => !gap && !(peek instanceof Address));
  for (const draft of drafts) if (!draft.unwaivable) draft.secret ??= secret;
  // An edit's value may have been worked out from an address too.
  if (reads.some(({ sensitive }) => sensitive)) for (const draft of drafts) draft.edits &&= [];
}

function warning(root: Block, message: string): DraftFinding {
  return {
    ...draftOf(root, message, { fix: "Correct the rule.", aspect: message, oncePerRun: true, doubtful: true }),
    unwaivable: true,
  };
}
