import { listAt } from "../util/objects";
import { entryOf, ENVIRONMENTS, type Config } from "./config";

/**
 * Makes one config of several. A later level or option replaces an earlier one, and waivers and environments are
 * joined.
 */
export function mergeConfigs(configs: readonly Config[]): Config {
  const merged = new Map<string, unknown>();
  for (const config of configs) {
    for (const [id, value] of Object.entries(config)) {
      const earlier = merged.get(id);
      if (earlier === undefined) merged.set(id, value);
      else if (id === ENVIRONMENTS) merged.set(id, joined(earlier, value));
      else {
        const [old, entry] = [entryOf({ id: earlier }, "id"), entryOf(config, id)];
        merged.set(id, {
          ...old,
          ...entry,
          ...("waivers" in old && "waivers" in entry && { waivers: joined(old.waivers, entry.waivers) }),
        });
      }
    }
  }
  return Object.fromEntries(merged);
}

/** What is no list stays, so that it is reported rather than dropped. */
function joined(a: unknown, b: unknown): unknown {
  if (!Array.isArray(a) || !Array.isArray(b)) return Array.isArray(a) ? b : a;
  return [...new Map([...listAt(a), ...listAt(b)].map((item) => [JSON.stringify(item), item])).values()];
}
