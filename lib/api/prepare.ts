import { withPrevious } from "../changes/previous";
import type { Config } from "../config/config";
import type { Evaluator } from "../engine/evaluator";
import { withEntries, type ResolvedConfig } from "../engine/rule-set";
import { unreadError, type UnreadFile } from "../inputs/unread-files";
import { InputError } from "../io/input-error";
import type { Resource } from "../model/resource";
import { list } from "../util/words";
import { readConfigs, resolveConfigs } from "./configs";
import { evaluatorFor } from "./evaluator";
import type { InputFiles } from "./input-files";
import { readInventories } from "./inventories";
import { toList, type CheckFilesOptions } from "./options";
import type { OwnRules } from "./own-rules";
import { readTeamList, withTeamList } from "./team-list";

/** Everything that a run needs has been read and validated. */
export interface PreparedRun {
  readonly configs: ReadonlyMap<string, Config>;
  /** Gives the run's evaluator, or that of other configs with the same rules and inventory. */
  readonly evaluator: (configs?: ReadonlyMap<string, Config>) => Evaluator;
  /** Each has its previous state, where one was given. */
  readonly resources: readonly Resource[];
  /** These files were checked. */
  readonly inputs: readonly string[];
  readonly partlyCheckedFiles: readonly string[];
  readonly notes: readonly string[];
  /** Says why the inputs cannot pass, whatever is found in them. */
  readonly failure: string | undefined;
  readonly unread: readonly UnreadFile[];
}

/** Reads the configs, the inventory, the files and their previous state. Every entry point that takes files starts here. */
export function prepareRun(
  paths: readonly string[],
  options: CheckFilesOptions,
  files: InputFiles,
  own: OwnRules,
): PreparedRun {
  const { profile = "production", now = new Date() } = options;
  const [exclude, previous] = [toList(options.exclude), toList(options.previous)];
  const configs = readConfigs(files, own, toList(options.config));
  const others = readInventories(files, toList(options.inventory), { exclude, keepGoing: true }, now);
  const evaluatorOf = (some: ReadonlyMap<string, Config>): Evaluator => {
    const resolved = resolveConfigs(own, some, profile, others.inventory);
    return evaluatorFor(others.sources.length > 0 ? withCurrentEntries(resolved, now) : resolved, now);
  };
  const evaluator = evaluatorOf(configs);
  const teamList = readTeamList(files, options.teamWaivers);

  const input = files.readFleet(paths, { exclude, earlierState: previous, keepGoing: true });
  const unread = [...input.unread, ...others.unread];
  if (unread.length > 0 && input.resources.length === 0) throw unreadError(unread, input.notes);
  const earlier = files.readFleet(previous, { exclude, mayBeEmpty: true, keepGoing: true, earlierStateOf: paths });
  const lost = earlier.unread.map(({ file }) => file);
  // What an unread file declares has not been deleted.
  const paired = previous.length > 0 ? withPrevious(input.resources, earlier.resources, lost) : input.resources;
  return {
    configs,
    evaluator: (some) => (some ? evaluatorOf(some) : evaluator),
    resources: withTeamList(input.unread.length > 0 ? paired.slice(0, input.resources.length) : paired, teamList),
    inputs: input.files,
    partlyCheckedFiles: input.partial,
    notes: [
      ...unread.map(({ file, cause }) => `Not read: ${file} ${cause}.`),
      ...input.notes,
      ...earlier.notes,
      ...earlier.unread.map(({ file, cause }) => `The previous file ${file} ${cause}, so its changes went unchecked.`),
      ...others.notes,
    ],
    failure:
      unread.length > 0
        ? `${list(unread.map(({ file }) => file))} could not be read; mend that, or pass over it with --exclude`
        : input.failure,
    unread,
  };
}

/** The entries that bear the run's own date were made from the sources that it was given. */
function withCurrentEntries({ all, fleet, rules }: ResolvedConfig, now: Date): ResolvedConfig {
  const marked = withEntries(fleet, (entries) =>
    entries.map((one) =>
      one.entry?.asOf.getTime() === now.getTime() ? { ...one, entry: { ...one.entry, isCurrent: true } } : one,
    ),
  );
  return rules.resolvedConfigOf(all.with(0, marked));
}

/** A baseline or a route that rests on a part of the fleet would mislead. */
export function refuseIfIncomplete({ unread, failure }: PreparedRun): void {
  if (unread.length > 0) throw unreadError(unread);
  if (failure) throw new InputError(failure);
}
