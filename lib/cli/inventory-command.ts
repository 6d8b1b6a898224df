import { latestDeclarations } from "../run/batch";
import { writeInventory } from "../fleet/inventory";
import { toJson } from "../report/json";
import { printable } from "../util/printable";
import { count } from "../util/words";
import { readInputs, refuseToOverwrite, writeOutput } from "./files";

export async function inventoryCommand(paths: string[], { output }: { output?: string }): Promise<void> {
  refuseToOverwrite(output, paths);
  const { resources, notes } = await readInputs(paths);
  const declared = [...latestDeclarations(resources)].filter(([{ deleted }]) => !deleted);
  const models = declared.flatMap(([, model]) => model ?? []);
  const { file, leftOut } = writeInventory(models, new Date());
  writeOutput(output, toJson(file));

  const remarks = [
    ...notes,
    ...declared.flatMap(([{ id }, model]) => (model ? [] : `${id} cannot be read, and is left out.`)),
  ];
  if (leftOut > 0)
    remarks.push(
      `Left out ${count(leftOut, "unknown, secret or malformed value")}; rules that need one report not-checked.`,
    );
  if (output !== undefined || models.length === 0)
    remarks.push(`The inventory holds ${count(models.length, "resource")}.`);
  for (const remark of remarks) process.stderr.write(`${printable(remark)}\n`);
}
