import { joinInputs, type Input } from "../inputs/input";
import { readInput } from "../inputs/read-input";
import { about } from "../io/input-error";
import { displayName, Files } from "./files";

/** Several files as one fleet. */
export async function readInputs(files: Files, paths: readonly string[]): Promise<Input> {
  const inputs: Input[] = [];
  for (const path of paths.filter((one, index) => paths.lastIndexOf(one) === index)) {
    const [file, bytes] = [displayName(path), await files.read(path)];
    const { resources, notes, failure } = about(file, () => readInput(bytes));
    inputs.push({
      resources: resources.map((resource) => ({ ...resource, file })),
      notes: notes.map((note) => `${file} ${note}.`),
      failure: failure && `${file}: ${failure}`,
    });
  }
  return joinInputs(inputs);
}
