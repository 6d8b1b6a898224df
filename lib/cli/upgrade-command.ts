import { prepareRun, refuseIfIncomplete } from "../api/prepare";
import { remarkOnUnjudged } from "../api/report";
import { InputError } from "../io/input-error";
import { routeFormats } from "../report/route";
import { planRoutes } from "../upgrade/route";
import { printable } from "../util/printable";
import { EXIT, type ConfigFlags, type Invocation } from "./invocation";

export interface UpgradeFlags extends Omit<ConfigFlags, "profile"> {
  readonly to?: string;
  readonly inventory: readonly string[];
  readonly exclude: string[];
  readonly format: keyof typeof routeFormats;
  readonly output?: string;
}

export function upgradeCommand(invocation: Invocation, paths: string[], flags: UpgradeFlags): number {
  const { files, out, rules, rulesFile, now } = invocation;
  const { to, format, output } = flags;
  out.refuseIfNamed(output, [...paths, ...flags.config, ...flags.inventory, rulesFile]);
  out.refuseIfInput(output, rules);
  const run = prepareRun(paths, { ...flags, now }, files, invocation);
  refuseIfIncomplete(run);

  // No rule has to run to know the sites.
  const result = run.evaluator().evaluate(run.resources, []);
  const routes = planRoutes(run.evaluator(), result.behind.fleet, to);
  const unread = result.resources.filter((one) => !result.behind.modelOf(one));
  if (routes.sites.length + unread.length === 0)
    throw new InputError("the input holds no gkeonprem cluster or node pool to upgrade");
  const notes = [
    ...[...run.notes, ...result.notes, ...result.unjudged.map(remarkOnUnjudged)],
    ...unread.map(({ id, unread: why = "it cannot be read" }) => `${id} is in no route: ${why}.`),
  ];
  out.write(output, routeFormats[format](routes, notes.map(printable)));
  return unread.length > 0 || routes.sites.some(({ problems }) => problems.length > 0) ? EXIT.blocked : EXIT.passed;
}
