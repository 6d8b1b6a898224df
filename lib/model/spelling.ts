import { getOrCreate } from "../util/objects";

const snakeCases = new Map<string, string>();

/** Terraform's spelling of a model key. Keys of labels and annotations are the user's, and never come here. */
export function snakeCase(key: string): string {
  return snakeCases.get(key) ?? getOrCreate(snakeCases, key, () => key.replace(/[A-Z]/g, "_$&").toLowerCase());
}
