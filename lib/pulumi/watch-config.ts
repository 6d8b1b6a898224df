import type { Config } from "../config/config";
import { objectAt } from "../util/objects";
import { afterDecoding, RECOGNISED, type ConfigMessage, type Sdk } from "./sdk";

/** By their numbers in Pulumi's protocol. */
const LEVELS = ["advisory", "mandatory", "disabled", "remediate"];

/**
 * The pack's whole config, once Pulumi has sent it. The SDK shows a policy only its own entry, and advice has to pass
 * all rules. This only reads the request.
 */
export function watchConfig(sdk: Sdk | undefined): () => Config {
  let message: ConfigMessage | undefined;
  const configure = sdk && RECOGNISED.test(sdk.version) && sdk.service.configure;
  if (configure) afterDecoding(configure, (request) => (message = request));
  return () => {
    const config: Config = {};
    message?.getPolicyconfigMap().forEach((entry, id) => {
      config[id] = {
        ...objectAt(entry.getProperties()?.toJavaScript()),
        enforcementLevel: LEVELS[entry.getEnforcementlevel()],
      };
    });
    return config;
  };
}
