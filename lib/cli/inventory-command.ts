import { toJson } from "../io/json";
import { count } from "../util/words";
import { readInventories } from "./inputs";
import { EXIT, type Invocation } from "./invocation";

export async function inventoryCommand(
  { files, io, rulesFile }: Invocation,
  paths: string[],
  { output, exclude }: { output?: string; exclude: string[] },
): Promise<number> {
  const { inventory, notes, sources } = await readInventories(files, paths, { exclude }, io.now);
  // An inventory may be updated in place.
  files.refuseToOverwrite(output, [...sources, rulesFile]);
  files.write(output, toJson(inventory));
  const held = inventory?.resources.length ?? 0;
  files.remark([
    ...notes,
    ...(output !== undefined || held === 0 ? [`The inventory holds ${count(held, "resource")}.`] : []),
  ]);
  return EXIT.passed;
}
