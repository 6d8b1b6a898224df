import { closest, distance } from "fastest-levenshtein";
import { quote } from "./printable";

/** Gives the name that was probably meant. One that is merely the least unlike is no help. */
export function nearest(misspelt: string, names: readonly string[], mostEdits?: number): string | undefined {
  const lower = misspelt.toLowerCase().slice(0, 200);
  const lowerNames = names.map((name) => name.toLowerCase());
  const best = names.length > 0 ? closest(lower, lowerNames) : "";
  const most = mostEdits ?? (lower.length < 4 ? 1 : Math.max(2, Math.floor(lower.length / 3)));
  return distance(lower, best) <= most ? names[lowerNames.indexOf(best)] : undefined;
}

/** Gives the end of a message about a misspelt name, which is empty when no name is near. */
export function didYouMean(misspelt: string, names: readonly string[]): string {
  const isCutShort = (name: string): boolean => misspelt.length >= 4 && name.startsWith(misspelt);
  const name = nearest(misspelt, names) ?? names.find(isCutShort);
  return name === undefined ? "" : `; did you mean ${quote(name)}?`;
}
