/** The crypto module is slow to load, and a run without findings hashes nothing. */
export function sha256(text: string, encoding: "hex" | "base64" = "hex"): string {
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest(encoding);
}
