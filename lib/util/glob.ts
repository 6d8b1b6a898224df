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
