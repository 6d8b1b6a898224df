import { whyIrreplaceable, withBaseline, withoutWaivers } from "../config/baseline";
import type { Config } from "../config/config";
import { mergeConfigs } from "../config/merge";
import { InputError } from "../io/input-error";
import { toJson } from "../io/json";
import { dayOf } from "../rule/options";
import type { CheckResult } from "../run/batch";
import { hasWildcard } from "../util/glob";
import { count } from "../util/words";
import { parseConfig, refuse, type ConfigFlags } from "./configs";
import type { Invocation } from "./invocation";

export interface BaselineFlags extends ConfigFlags {
  readonly expires?: string;
  readonly prune?: boolean;
}

/** The file that `--write-baseline` names. */
export class BaselineFile {
  /** Which of the run's configs it is, if any. The others are then left out of it. */
  private readonly ownPath: string | undefined;

  constructor(
    private readonly invocation: Invocation,
    private readonly path: string,
    private readonly configs: ReadonlyMap<string, Config>,
    private readonly flags: BaselineFlags,
  ) {
    const { files } = invocation;
    this.ownPath = [...configs.keys()].find(
      (one) => files.identity(one) !== undefined && files.identity(one) === files.identity(path),
    );
  }

  /** It replaces only a config of this pack, and none whose settings it would lose. */
  async refuseIfIrreplaceable(): Promise<void> {
    const { files, rules, io } = this.invocation;
    const { profile, expires } = this.flags;
    if (expires !== undefined && expires < dayOf(io.now)) throw new InputError(`--expires ${expires} has passed`);
    const bytes =
      this.ownPath !== undefined || files.identity(this.path) === undefined ? undefined : await files.read(this.path);
    const config = mergeConfigs([...this.configs.values()]);
    const why =
      bytes?.length && whyIrreplaceable(parseConfig(this.path, bytes), rules.all, { config, profile, now: io.now });
    if (why) refuse(this.path, [why]);
  }

  /** Writes it, and gives the config that is in force from now on, with what there is to say of it. */
  write({ findings, unusedWaivers, behind }: CheckResult): { config: Config; notes: string[] } {
    const { files, rules, io } = this.invocation;
    const { profile, expires, prune } = this.flags;
    const config = mergeConfigs([...this.configs.values()]);
    const own = this.configs.get(this.ownPath ?? "") ?? config;
    // A glob may stand for resources of other stacks too.
    const repaired = prune
      ? unusedWaivers.filter(({ resource, finding }) => finding !== undefined || !hasWildcard(resource))
      : [];
    const { config: pruned, dropped } = withoutWaivers(own, repaired);
    const baseline = withBaseline(rules.listed, pruned, {
      config,
      profile,
      now: io.now,
      expires,
      findings,
      extentOf: (one) => behind.extentOf(one),
    });
    files.write(this.path, toJson(baseline));

    const open = findings.filter(({ waiverExpired }) => waiverExpired).length;
    return {
      config:
        this.ownPath === undefined
          ? baseline
          : mergeConfigs([...new Map(this.configs).set(this.ownPath, baseline).values()]),
      notes: [
        ...(open > 0 ? [`The baseline leaves ${count(open, "finding")} open, since it renews no expired waiver.`] : []),
        ...(dropped > 0 ? [`The baseline drops ${count(dropped, "waiver")} of repaired faults.`] : []),
      ],
    };
  }
}
