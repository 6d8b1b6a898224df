import { it } from "vitest";
import { testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  changed,
  CONTROL_PLANE_POOL,
  fails,
  METAL_LB_POOL,
  metalUser,
  passes,
  stillFails,
  TAINT_LISTS,
  undecided,
} from "../builders-network";

const taint = (key: unknown, value?: unknown, effect: unknown = "NO_EXECUTE"): Props => ({ key, value, effect });
const pool = (...taints: unknown[]): Input => changed("vmwareNodePool", { "config.taints": taints });
const [KEY, VALUE, SECOND_KEY] = ["config.taints[0].key", "config.taints[0].value", "config.taints[1].key"];
const letters = (length: number): string => "a".repeat(length);
const prefixed = (length: number): string => `${`${letters(49)}.`.repeat(5)}${letters(length - 250)}/gpu`;

testRule(
  "taint-syntax",
  {
    valid: [
      ...["a", "A_b-c.9", "example.com/gpu", letters(63)].map((key) => passes(`key ${key}`, pool(taint(key)))),
      ...["", "A_b-c.9", 7, letters(63)].map((value) => passes(`value "${value}"`, pool(taint("gpu", value)))),
      passes("a prefix of 253 characters", pool(taint(prefixed(253)))),
      passes("one key with two effects", pool(taint("gpu"), taint("gpu", "", "NO_SCHEDULE"))),
      passes("keys that differ in case", pool(taint("gpu"), taint("GPU"))),
      passes(
        "one taint in two pools of a cluster",
        metalUser({ [`${CONTROL_PLANE_POOL}.taints`]: [taint("gpu")], [`${METAL_LB_POOL}.taints`]: [taint("gpu")] }),
      ),
      undecided("two unknown keys", pool(taint(unknown), taint(unknown))),
      undecided("one key with unknown effects", pool(taint("gpu", "", unknown), taint("gpu", "", unknown))),
      undecided("an unknown value", pool(taint("gpu", unknown))),
    ],
    invalid: [
      ...TAINT_LISTS.map(([kind, path, more]) =>
        fails(
          `a space in ${path} on ${kind}`,
          changed(kind, { ...more, [path]: [taint("gpu only")] }),
          `${path}[0].key`,
          'key "gpu only"',
        ),
      ),
      ...["-a", "a-", "a=b", "a/b/c", "/a", "example.com/", "Example.com/a", "a..b/c", letters(64)].map((key) =>
        fails(`key ${key}`, pool(taint(key)), KEY, `taint key "${key}"`),
      ),
      ...["_a", "a.", "a/b", "a b", letters(64)].map((value) =>
        fails(`value ${value}`, pool(taint("gpu", value)), VALUE, `taint value "${value}"`),
      ),
      fails("a prefix of 254 characters", pool(taint(prefixed(254))), KEY, "up to 253 characters"),
      fails("an omitted key", pool(taint(undefined)), KEY, "has no key"),
      fails(
        "one key and effect three times, once",
        pool(taint("gpu", "a"), taint("gpu", "b"), taint("gpu")),
        SECOND_KEY,
        `"gpu" with effect "NO_EXECUTE" is already at ${KEY}`,
      ),
      stillFails("a value beside an unknown key", pool(taint(unknown, "a b")), VALUE, '"a b"'),
      stillFails("a repeat beside an unknown taint", pool(taint("gpu"), taint("gpu"), unknown), SECOND_KEY, '"gpu"'),
    ],
  },
  it,
);
