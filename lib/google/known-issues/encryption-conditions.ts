import type { Condition, PairCondition } from "../condition";

const DISABLED = "secretsEncryption.generatedKey.disabled";

export const isEncrypted: Condition = (it) => it.has("secretsEncryption") && it.isNot(DISABLED, true);

export const turnsEncryptionOn: PairCondition = (it, was) =>
  ((was.isFile && was.lacks("secretsEncryption")) || was.is(DISABLED, true)) && isEncrypted(it);

export const turnsEncryptionOff: PairCondition = (it, was) =>
  isEncrypted(was) && (it.is(DISABLED, true) || (it.isFile && it.lacks("secretsEncryption")));
