import { existsSync } from "node:fs";
import { parseConfig, refuse } from "../api/configs";
import { STDIO } from "../api/input-files";
import { refuseIfIncomplete, type PreparedRun } from "../api/prepare";
import type { Config } from "../config/config";
import { mergeConfigs } from "../config/merge";
import { whyIrreplaceable, withBaseline, withoutWaivers } from "../findings/baseline";
import { decodeText } from "../io/files";
import { InputError } from "../io/input-error";
import { toJson } from "../io/json";
import { whileLocked } from "../io/lock";
import type { Extent, Finding } from "../rule/finding";
import { dayOf } from "../util/days";
import { hasWildcard } from "../util/glob";
import { count } from "../util/words";
import type { ConfigFlags, Invocation } from "./invocation";

export interface BaselineFlags extends ConfigFlags {
  readonly writeBaseline?: string;
  readonly expires?: string;
  readonly prune?: boolean;
}

/** Writes the file that `--write-baseline` names. */
export class BaselineFile {
  private readonly textAtStart: string;

  private constructor(
    private readonly invocation: Invocation,
    readonly path: string,
    private readonly flags: BaselineFlags,
  ) {
    this.textAtStart = this.readText();
  }

  static of(invocation: Invocation, flags: BaselineFlags, reports: readonly string[]): BaselineFile | undefined {
    const { files, now } = invocation;
    const { writeBaseline: path, expires, prune } = flags;
    if (path === undefined && (expires !== undefined || prune))
      throw new InputError("--expires and --prune go with --write-baseline");
    if (path === undefined) return undefined;
    if (reports.some((report) => files.resolve(path) === files.resolve(report)))
      throw new InputError(
        "--write-baseline names the place that the report goes to; give another, or another --output",
      );
    if (expires !== undefined && expires < dayOf(now)) throw new InputError(`--expires ${expires} has passed`);
    return new BaselineFile(invocation, path, flags);
  }

  /** Writes the file, and gives the run as it stands under the new config. */
  async write(run: PreparedRun): Promise<PreparedRun> {
    const { files, out, rules, now } = this.invocation;
    const { profile, expires, prune } = this.flags;
    const config = mergeConfigs([...run.configs.values()]);
    // Where the file is one of the run's configs, it takes nothing from the others.
    const ownName = [...run.configs.keys()].find(
      (one) => files.identity(one) !== undefined && files.identity(one) === files.identity(this.path),
    );
    const why =
      ownName === undefined &&
      this.textAtStart !== "" &&
      whyIrreplaceable(this.parse(this.textAtStart), rules.all, { config, profile, now });
    if (why) refuse(this.path, [why]);
    refuseIfIncomplete(run);

    const { findings, unusedWaivers, behind } = run.evaluator().evaluate(run.resources);
    // A glob may stand for resources of other stacks too.
    const repaired = prune
      ? unusedWaivers.filter(({ resource, finding }) => finding !== undefined || !hasWildcard(resource))
      : [];
    const update = (): { baseline: Config; dropped: number } => {
      const text = this.readText();
      // Another run may have written the file since this one started, and its waivers must stay.
      const own = text !== this.textAtStart ? this.parse(text) : (run.configs.get(ownName ?? "") ?? config);
      const { config: pruned, dropped } = withoutWaivers(own, repaired);
      const extentOf = (one: Finding): Extent | undefined => behind.extentOf(one);
      const baseline = withBaseline(rules.listed, pruned, { config, profile, now, expires, findings, extentOf });
      out.write(this.path, toJson(baseline));
      return { baseline, dropped };
    };
    const isStream =
      this.path === STDIO || (existsSync(files.resolve(this.path)) && files.identity(this.path) === undefined);
    const { baseline, dropped } = isStream
      ? update()
      : await whileLocked(files.identity(this.path) ?? files.resolve(this.path), update);

    const open = findings.filter(({ waiverExpired }) => waiverExpired).length;
    const evaluator = run.evaluator(
      ownName === undefined ? new Map([[this.path, baseline]]) : new Map(run.configs).set(ownName, baseline),
    );
    const notes = [
      ...(open > 0 ? [`The baseline leaves ${count(open, "finding")} open, since it renews no expired waiver.`] : []),
      ...(dropped > 0 ? [`The baseline drops ${count(dropped, "waiver")} of repaired faults.`] : []),
    ];
    return { ...run, evaluator: () => evaluator, notes: [...run.notes, ...notes] };
  }

  private readText(): string {
    const { files } = this.invocation;
    return files.identity(this.path) === undefined ? "" : decodeText(files.read(this.path));
  }

  private parse(text: string): Config {
    return parseConfig(this.path, Buffer.from(text));
  }
}
