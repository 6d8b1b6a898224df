import { getOrCreate } from "./objects";

/** Names the first few items and counts the rest. */
export function list(items: readonly unknown[], most = 4): string {
  const named = items.slice(0, most).map(String);
  const last = items.length > most ? `${items.length - most} more` : (named.pop() ?? "none");
  return named.length > 0 ? `${named.join(", ")} and ${last}` : last;
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${amount} ${amount === 1 ? noun : plural}`;
}

/** Gives an order that is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}…` : text;
}

const snakeCases = new Map<string, string>();

/** Gives Terraform's spelling of a model key. Keys of labels and annotations are the user's, and never come here. */
export function snakeCase(key: string): string {
  return snakeCases.get(key) ?? getOrCreate(snakeCases, key, () => key.replace(/[A-Z]/g, "_$&").toLowerCase());
}

export function camelCase(key: string): string {
  return key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

let collator: Intl.Collator | undefined;

/** Sorts numbers by their value, so that `[2]` comes before `[10]`. The order is the same in every locale. */
export function compareNaturally(a: string, b: string): number {
  return a === b ? 0 : (collator ??= new Intl.Collator("en", { numeric: true })).compare(a, b) || compareText(a, b);
}
