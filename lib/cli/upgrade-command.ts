import { targetOf, upgradeRoutes } from "../advice/route/route";
import { mergeConfigs } from "../config/merge";
import { InputError } from "../io/input-error";
import { remarkOnUnjudged } from "../report/report";
import { routeFormats } from "../report/route";
import { runBatch } from "../run/batch";
import { printable } from "../util/printable";
import { readConfigs, validSettings, withInventory, type ConfigFlags } from "./configs";
import { readInputs, readInventories } from "./inputs";
import { EXIT, type Invocation } from "./invocation";

export interface UpgradeFlags extends Omit<ConfigFlags, "profile"> {
  readonly to?: string;
  readonly inventory: readonly string[];
  readonly exclude: string[];
  readonly format: keyof typeof routeFormats;
  readonly output?: string;
}

export async function upgradeCommand(invocation: Invocation, paths: string[], flags: UpgradeFlags): Promise<number> {
  const { io, files, rules } = invocation;
  const { to, exclude, format, output } = flags;
  if (to !== undefined) targetOf(to);
  const configs = await readConfigs(invocation, flags.config);
  const others = await readInventories(files, flags.inventory, { exclude }, io.now);
  const config = withInventory(rules, mergeConfigs([...configs.values()]), others.inventory);
  const settings = validSettings(invocation, config, { ...flags, profile: "production" });
  const input = await readInputs(files, paths, { exclude });
  files.refuseToOverwrite(output, [...input.files, ...flags.config, ...flags.inventory, invocation.rulesFile]);
  if (input.failure) throw new InputError(input.failure);

  // No rule has to run to know the sites.
  const result = { ...runBatch({ ...settings, all: [] }, input.resources, io.now), settings };
  const routes = upgradeRoutes(result, to);
  const unread = result.resources.filter((one) => !result.behind.modelOf(one));
  if (routes.sites.length + unread.length === 0)
    throw new InputError("the input holds no gkeonprem cluster or node pool to upgrade");
  const notes = [
    ...[...input.notes, ...others.notes, ...result.notes, ...result.unjudged.map(remarkOnUnjudged)],
    ...unread.map(({ id, unread: why = "it cannot be read" }) => `${id} is in no route: ${why}.`),
  ];
  files.write(output, routeFormats[format](routes, notes.map(printable)));
  return unread.length > 0 || routes.sites.some(({ problems }) => problems.length > 0) ? EXIT.blocked : EXIT.passed;
}
