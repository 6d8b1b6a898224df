import { createHash } from "node:crypto";
import type { Field } from "../model/field";
import { IpRange } from "../net/ip-range";
import { quote } from "../util/printable";

const LENGTH = 12;

/**
 * Identifies a finding across runs and tools. It holds no message text, no provider's spelling and no list position,
 * so rewording, moving to another tool and reordering a list all leave it as it is.
 */
export function fingerprint(
  rule: string,
  aspect: string | undefined,
  fields: readonly Field<unknown>[],
  identityOf: (field: Field<unknown>) => string,
): string {
  const parts = fields.map((field) => {
    const name = field.keys.filter((key) => typeof key === "string").join(".");
    return JSON.stringify([identityOf(field), name, valueOf(field)]);
  });
  const text = JSON.stringify([rule, aspect ?? "", parts.sort()]);
  return createHash("sha256").update(text).digest("hex").slice(0, LENGTH);
}

function valueOf({ value, raw, state }: Field<unknown>): unknown {
  if (value instanceof IpRange) return value.canonical;
  // A malformed value counts as written; a block or list has no value of its own.
  if (typeof raw === "object") return typeof value === "string" ? value : null;
  if (value !== undefined) return value;
  return state === "malformed" && raw !== undefined && raw !== "" ? quote(`${raw as string | number}`) : null;
}
