import { getOrCreate, groupBy } from "./objects";

/**
 * Matches the whole text, with `*` for any run of characters and `?` for one. Everything else is literal, because
 * URNs and Terraform addresses are full of brackets, dots and slashes.
 */
export function matchesGlob(glob: string, text: string): boolean {
  let inGlob = 0;
  let inText = 0;
  let lastStar = -1;
  let resumeAt = 0;
  while (inText < text.length) {
    if (glob[inGlob] === "*") {
      lastStar = inGlob++;
      resumeAt = inText;
    } else if (glob[inGlob] === "?" || glob[inGlob] === text[inText]) {
      inGlob++;
      inText++;
    } else if (lastStar >= 0) {
      inGlob = lastStar + 1;
      inText = ++resumeAt;
    } else {
      return false;
    }
  }
  while (glob[inGlob] === "*") inGlob++;
  return inGlob === glob.length;
}

const WILDCARDS = /[*?]/;

export function hasWildcard(glob: string): boolean {
  return WILDCARDS.test(glob);
}

/** Finds the few of many globs that may match a text, by the rarest literal part of each. */
export class GlobIndex<T> {
  private readonly byPart = new Map<string, T[]>();
  private readonly lengths: readonly number[];

  /** An item may have several globs, all of which must match. */
  constructor(items: readonly T[], globsOf: (item: T) => readonly string[]) {
    const parts = items.map((item) => globsOf(item).flatMap((glob) => glob.split(WILDCARDS).filter(Boolean)));
    const uses = groupBy(parts.flat(), (part) => part);
    const rarity = (part: string): number => uses.get(part)?.length ?? 0;
    items.forEach((item, index) => {
      const [rarest = ""] = parts[index]?.sort((a, b) => rarity(a) - rarity(b) || b.length - a.length) ?? [];
      getOrCreate(this.byPart, rarest, () => []).push(item);
    });
    this.lengths = [...new Set([...this.byPart.keys()].map(({ length }) => length))];
  }

  /** Gives the items whose part is in any of the texts. They have still to be matched. */
  candidates(texts: readonly string[]): T[] {
    const lists = new Set<T[] | undefined>();
    for (const text of texts) {
      for (const length of this.lengths) {
        for (let at = 0; at + length <= text.length; at++) lists.add(this.byPart.get(text.slice(at, at + length)));
      }
    }
    return [...lists].flatMap((list) => list ?? []);
  }
}
