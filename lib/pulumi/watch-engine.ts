import type { Config } from "../config/config";
import { hasServerOutputs, linkDependencies, pulumiResource } from "../inputs/pulumi/values";
import type { Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import { listAt, objectAt, type Props } from "../util/objects";
import { afterDecoding, type Method, type Sdk, type StackResource, type WithProperties } from "./sdk";
import type { Listed } from "./stack-judge";

/** The levels are listed by their numbers in Pulumi's protocol. */
const LEVELS = ["advisory", "mandatory", "disabled", "remediate"];

/** Holds what Pulumi sends to a pack, and the SDK shows to no policy. */
export interface Watched {
  /** Holds the whole config, once it has come. Advice has to pass all rules, and a policy sees only its own entry. */
  config: Config;
  /** Holds the keys of the stack's config that have a secret. Older CLIs do not say. */
  secretKeys?: readonly string[];
  /** Holds the URNs whose names the provider made up. Pulumi says so only in the request for remediations. */
  readonly autoNamed: Set<string>;
  /** Holds the gkeonprem resources by URN, with the marks of their secrets, which the SDK's own decoding strips. */
  readonly decoded: Map<string, Resource>;
  /** Holds them as the end of the stack lists them, once that has come. */
  listed?: Listed[];
}

/** This only reads the requests, by Pulumi's protocol and not by the SDK's code, so it is safe in any pack and version. */
export function watchEngine(sdk: Sdk | undefined): Watched {
  const { configure, configureStack, remediate, analyze, analyzeStack } = sdk?.service ?? {};
  const watched: Watched = { config: {}, autoNamed: new Set(), decoded: new Map() };
  watch(configure, (request) => {
    watched.config = {};
    request.getPolicyconfigMap().forEach((entry, id) => {
      const enforcementLevel = LEVELS[entry.getEnforcementlevel()];
      watched.config[id] = { ...objectAt(entry.getProperties()?.toJavaScript()), enforcementLevel };
    });
  });
  watch(configureStack, (request) => {
    watched.secretKeys = request.getConfigSecretKeysList();
  });
  watch(remediate, (request) => {
    if (!isGkeonpremType(request.getType())) return;
    if (listAt(propOf(request, "__defaults")).includes("name")) watched.autoNamed.add(request.getUrn());
    else watched.autoNamed.delete(request.getUrn());
  });
  watch(analyze, (request) => {
    const [urn, type] = [request.getUrn(), request.getType()];
    if (!isGkeonpremType(type)) return;
    const [props, providerProps] = [request, request.getProvider()].map((one) => one?.getProperties()?.toJavaScript());
    watched.decoded.set(urn, pulumiResource(urn, type, props, providerProps));
  });
  watch(analyzeStack, (request) => {
    watched.listed = request.getResourcesList().flatMap((one) => (isGkeonpremType(one.getType()) ? asListed(one) : []));
  });
  return watched;
}

function watch<Request>(method: Method<Request> | undefined, read: (request: Request) => void): void {
  if (!method) return;
  afterDecoding(method, (request) => {
    try {
      read(request);
    } catch {
      // A later SDK may build its messages otherwise. The run then goes by what the SDK hands to its policies.
    }
  });
}

function asListed(message: StackResource): Listed {
  const dependencies: Props = {};
  message.getPropertydependenciesMap().forEach((urns, key) => (dependencies[key] = urns.getUrnsList()));
  return {
    urn: message.getUrn(),
    type: message.getType(),
    wiredTo: linkDependencies(dependencies),
    hasServerOutputs: hasServerOutputs((key) => propOf(message, key)),
  };
}

function propOf(message: WithProperties, key: string): unknown {
  return message.getProperties()?.getFieldsMap().get(key)?.toJavaScript();
}
