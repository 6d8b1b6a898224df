import { accountFor } from "../fleet/accounts";
import { writeInventory } from "../fleet/inventory/write";
import { InputError } from "../io/input-error";
import { toJson } from "../io/json";
import { remarkOnUnjudged } from "../report/report";
import { count } from "../util/words";
import { readInputs, remarkOnUnreadable } from "./inputs";
import { EXIT, type Invocation } from "./invocation";

export async function inventoryCommand(
  { files, io }: Invocation,
  paths: string[],
  { output, exclude }: { output?: string; exclude: string[] },
): Promise<number> {
  files.refuseToOverwrite(output, paths);
  const { resources, notes, failure, files: used } = await readInputs(files, paths, { exclude });
  files.refuseToOverwrite(output, used);
  if (failure) throw new InputError(failure);
  const { live, abandoned, unreadable, unjudged } = accountFor(resources);
  const { file, leftOut } = writeInventory([...live, ...abandoned], io.now);
  files.write(output, toJson(file));

  const held = file.resources.length;
  files.remark([
    ...notes,
    ...unjudged.map(remarkOnUnjudged),
    ...unreadable.map(remarkOnUnreadable),
    ...(leftOut > 0
      ? [`Left out ${count(leftOut, "unknown, secret or malformed value")}; rules that need one report not-checked.`]
      : []),
    ...(output !== undefined || held === 0 ? [`The inventory holds ${count(held, "resource")}.`] : []),
  ]);
  return EXIT.passed;
}
