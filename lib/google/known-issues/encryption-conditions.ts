import type { Condition } from "../condition";
import { GIVEN, NOT_GIVEN } from "../fields/row";

const DISABLED = "secretsEncryption.generatedKey.disabled";
export const ENCRYPTED: Condition = { secretsEncryption: GIVEN, [DISABLED]: { not: true } };
export const WAS_ENCRYPTED: Condition = { "was secretsEncryption": GIVEN, [`was ${DISABLED}`]: { not: true } };
export const ENCRYPTION_TURNED_ON: readonly Condition[] = [
  { "was tool": "file", "was secretsEncryption": NOT_GIVEN, ...ENCRYPTED },
  { [`was ${DISABLED}`]: true, ...ENCRYPTED },
];
export const ENCRYPTION_TURNED_OFF: readonly Condition[] = [
  { ...WAS_ENCRYPTED, [DISABLED]: true },
  { ...WAS_ENCRYPTED, tool: "file", secretsEncryption: NOT_GIVEN },
];
