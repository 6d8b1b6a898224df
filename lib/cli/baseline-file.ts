import { existsSync } from "node:fs";
import { parseConfig, refuse } from "../api/configs";
import { STDIO } from "../api/input-files";
import { refuseIfIncomplete, type PreparedRun } from "../api/prepare";
import type { FailOn } from "../api/report";
import type { Config } from "../config/config";
import { mergeConfigs } from "../config/merge";
import {
  accountOfBaseline,
  whyIrreplaceable,
  withBaseline,
  withHashesRenewed,
  withoutWaivers,
} from "../findings/baseline";
import { decodeText } from "../io/files";
import { InputError } from "../io/input-error";
import { toJson } from "../io/json";
import { whileLocked } from "../io/lock";
import { dayOf } from "../util/days";
import { count } from "../util/words";
import type { ConfigFlags, Invocation } from "./invocation";
import { pruningOf } from "./pruning";

export interface BaselineFlags extends ConfigFlags {
  readonly writeBaseline?: string;
  readonly expires?: string;
  readonly prune?: boolean;
  readonly pruneBaseline?: string;
  readonly blockingOnly?: boolean;
  readonly failOn: FailOn;
}

/** Writes the file that `--write-baseline` or `--prune-baseline` names. */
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
    const { writeBaseline, pruneBaseline, expires, prune, blockingOnly } = flags;
    const path = writeBaseline ?? pruneBaseline;
    if (writeBaseline !== undefined && pruneBaseline !== undefined)
      throw new InputError("give either --write-baseline or --prune-baseline");
    if (writeBaseline === undefined && blockingOnly) throw new InputError("--blocking-only goes with --write-baseline");
    if (writeBaseline === undefined && (expires !== undefined || prune))
      throw new InputError("--expires and --prune go with --write-baseline");
    if (path === undefined) return undefined;
    if (reports.some((report) => files.resolve(path) === files.resolve(report)))
      throw new InputError(
        `--${pruneBaseline ? "prune" : "write"}-baseline names the place that the report goes to; give another, or another --output`,
      );
    if (expires !== undefined && expires < dayOf(now)) throw new InputError(`--expires ${expires} has passed`);
    return new BaselineFile(invocation, path, flags);
  }

  /** Gives the run's configs. A file that is pruned is always among them, since its waivers must be tried. */
  get configs(): readonly string[] {
    const { config, pruneBaseline } = this.flags;
    const { files } = this.invocation;
    const isGiven = config.some(
      (one) => files.identity(one) !== undefined && files.identity(one) === files.identity(this.path),
    );
    return pruneBaseline === undefined || isGiven ? config : [...config, pruneBaseline];
  }

  /** Writes the file, and gives the run as it stands under the new config. */
  async write(run: PreparedRun): Promise<PreparedRun> {
    const { files, out, rules, now } = this.invocation;
    const { profile, expires, pruneBaseline, blockingOnly, failOn } = this.flags;
    const onlyPrunes = pruneBaseline !== undefined;
    const prune = onlyPrunes || this.flags.prune;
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

    const result = run.evaluator().evaluate(run.resources);
    const { findings, behind } = result;
    const pruning = prune ? pruningOf(result, onlyPrunes) : { dropped: [], notes: [] };
    const update = (): { baseline: Config; old: Config } => {
      const text = this.readText();
      // Another run may have written the file since this one started, and its waivers must stay.
      const own = text !== this.textAtStart ? this.parse(text) : (run.configs.get(ownName ?? "") ?? config);
      const pruned = withoutWaivers(own, pruning.dropped);
      const waivable = blockingOnly
        ? findings.filter(({ level }) => level === "mandatory" || failOn === "advisory")
        : findings;
      const baseline = onlyPrunes
        ? pruned
        : withBaseline(rules.listed, withHashesRenewed(pruned, findings, behind), {
            config,
            profile,
            now,
            expires,
            findings: waivable,
            behind,
          });
      out.write(this.path, toJson(baseline));
      return { baseline, old: text === "" ? own : this.parse(text) };
    };
    const isStream =
      this.path === STDIO || (existsSync(files.resolve(this.path)) && files.identity(this.path) === undefined);
    const { baseline, old } = isStream
      ? update()
      : await whileLocked(files.identity(this.path) ?? files.resolve(this.path), update);

    const open = findings.filter(({ waiverExpired }) => waiverExpired).length;
    const evaluator = run.evaluator(
      ownName === undefined ? new Map([[this.path, baseline]]) : new Map(run.configs).set(ownName, baseline),
    );
    const notes = [
      ...(open > 0 ? [`The baseline leaves ${count(open, "finding")} open, since it renews no expired waiver.`] : []),
      accountOfBaseline(old, baseline),
      ...pruning.notes,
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
