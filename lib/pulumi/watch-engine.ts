import type { Config } from "../config/config";
import { isGkeonpremType } from "../model/resource-types";
import { listAt, objectAt } from "../util/objects";
import { afterDecoding, RECOGNISED, type ConfigMessage, type Sdk } from "./sdk";

/** The levels are listed by their numbers in Pulumi's protocol. */
const LEVELS = ["advisory", "mandatory", "disabled", "remediate"];

/** Holds what Pulumi sends to a pack, and the SDK shows to no policy. */
export interface Watched {
  /** Holds the whole config, once it has come. Advice has to pass all rules, and a policy sees only its own entry. */
  readonly config: () => Config;
  /** Holds the URNs whose names the provider made up. Pulumi says so only in the request for remediations. */
  readonly autoNamed: ReadonlySet<string>;
}

/** This only reads the requests, so it is safe in any pack. */
export function watchEngine(sdk: Sdk | undefined): Watched {
  const { configure, remediate } = sdk && RECOGNISED.test(sdk.version) ? sdk.service : ({} as Sdk["service"]);
  let message: ConfigMessage | undefined;
  const autoNamed = new Set<string>();
  if (configure) afterDecoding(configure, (request) => (message = request));
  if (remediate) {
    afterDecoding(remediate, (request) => {
      if (!isGkeonpremType(request.getType())) return;
      const defaults = request.getProperties()?.getFieldsMap().get("__defaults")?.toJavaScript();
      if (listAt(defaults).includes("name")) autoNamed.add(request.getUrn());
      else autoNamed.delete(request.getUrn());
    });
  }
  const config = (): Config => {
    const entries: Config = {};
    message?.getPolicyconfigMap().forEach((entry, id) => {
      entries[id] = {
        ...objectAt(entry.getProperties()?.toJavaScript()),
        enforcementLevel: LEVELS[entry.getEnforcementlevel()],
      };
    });
    return entries;
  };
  return { config, autoNamed };
}
