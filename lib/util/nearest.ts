import { closest } from "fastest-levenshtein";
import { quote } from "./printable";

/** The end of a message about a misspelt name. */
export function didYouMean(misspelt: string, names: readonly string[]): string {
  return `did you mean ${quote(closest(misspelt, names))}?`;
}
