import type { PolicyProviderResource } from "@pulumi/policy";
import { createRequire } from "node:module";
import type { Config } from "../config/config";
import { pulumiResource } from "../inputs/pulumi/values";
import type { Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import { objectAt, type Props } from "../util/objects";

interface Struct {
  toJavaScript(): unknown;
}

interface WithProperties {
  getType(): string;
  getUrn(): string;
  getName(): string;
  getProperties(): Struct | undefined;
}

interface ResourceMessage extends WithProperties {
  setProperties(struct: Struct | undefined): void;
  getProvider(): WithProperties | undefined;
  clearProvider(): void;
}

interface StackMessage {
  getResourcesList(): ResourceMessage[];
  setResourcesList(resources: ResourceMessage[]): void;
}

interface Method<Request> {
  requestDeserialize: (bytes: Buffer) => Request;
}

interface ConfigMessage {
  getPolicyconfigMap(): {
    forEach(
      visit: (entry: { getEnforcementlevel(): number; getProperties(): Struct | undefined }, id: string) => void,
    ): void;
  };
}

export interface Sdk {
  readonly version: string;
  readonly service: {
    analyze?: Method<ResourceMessage>;
    remediate?: Method<ResourceMessage>;
    analyzeStack?: Method<StackMessage>;
    configure?: Method<ConfigMessage>;
  };
  /** What the SDK makes of a message's props for a policy. */
  readonly decode?: (struct: Struct | undefined) => Props;
}

/** What was taken out of a request, as an ordinary policy would have had it. */
export type Withheld = () => { readonly props: Props; readonly provider?: PolicyProviderResource };

export interface FastPath {
  /** The gkeonprem resources, by URN. */
  readonly decoded: ReadonlyMap<string, Resource>;
  /** By URN. Kept only for a pack that has ordinary policies. */
  readonly inputs: ReadonlyMap<string, Withheld>;
  readonly outputs: ReadonlyMap<string, Withheld>;
}

/** The versions of @pulumi/policy whose server is known to use nothing else of a request's props. */
const RECOGNISED = /^v?1\.21\./;

/** The service as the policy SDK itself loads it, should there be two copies of @pulumi/pulumi. */
export function installedSdk(): Sdk | undefined {
  try {
    const load = createRequire(require.resolve("@pulumi/policy"));
    const { version } = load("./package.json") as { version: string };
    const { AnalyzerService } = load("@pulumi/pulumi/proto/analyzer_grpc_pb") as { AnalyzerService: Sdk["service"] };
    const { deserializeProperties } = load("./deserialize") as {
      deserializeProperties: (struct: unknown, secrets: false) => Props;
    };
    const { unknownCheckingProxy } = load("./proxy") as { unknownCheckingProxy: (props: Props) => Props };
    return {
      version,
      service: AnalyzerService,
      decode: (struct) => unknownCheckingProxy(deserializeProperties(struct, false)),
    };
  } catch {
    return undefined;
  }
}

/**
 * The SDK decodes a resource's props again for every policy, and the whole stack for every stack policy. This reads
 * each gkeonprem resource once, and takes all props out of a request before the SDK sees it. That blinds any policy
 * that does not get them back through `withProps`, so only `startPack` may call it.
 */
export function decodeOnce(
  sdk: Sdk | undefined,
  ordinary: { resource?: boolean; stack?: boolean } = {},
): FastPath | undefined {
  const { analyze, remediate, analyzeStack } = sdk?.service ?? {};
  if (!sdk || !RECOGNISED.test(sdk.version) || !analyze || !remediate || !analyzeStack) return undefined;

  const [decoded, inputs, outputs] = [
    new Map<string, Resource>(),
    new Map<string, Withheld>(),
    new Map<string, Withheld>(),
  ];
  const withhold = (message: ResourceMessage, store?: Map<string, Withheld>): void => {
    const [struct, provider] = [message.getProperties(), message.getProvider()];
    const decode = (one: Struct | undefined): Props => sdk.decode?.(one) ?? {};
    store?.set(message.getUrn(), () => ({
      props: decode(struct),
      ...(provider && {
        provider: {
          type: provider.getType(),
          urn: provider.getUrn(),
          name: provider.getName(),
          props: decode(provider.getProperties()),
        },
      }),
    }));
    message.setProperties(struct && new (struct.constructor as new () => Struct)());
    message.clearProvider();
  };

  afterDecoding(analyze, (request) => {
    const [urn, type] = [request.getUrn(), request.getType()];
    if (isGkeonpremType(type))
      decoded.set(urn, pulumiResource(urn, type, propsOf(request), propsOf(request.getProvider())));
    withhold(request, ordinary.resource ? inputs : undefined);
  });
  // What a remediation returns replaces all inputs, so a request that any could answer stays whole.
  afterDecoding(remediate, (request) => {
    if (!ordinary.resource && !isGkeonpremType(request.getType())) withhold(request);
  });
  afterDecoding(analyzeStack, (request) => {
    const all = request.getResourcesList();
    const needed = ordinary.stack
      ? all
      : all.filter((one) => isGkeonpremType(one.getType()) && !decoded.has(one.getUrn()));
    for (const one of needed) withhold(one, ordinary.stack ? outputs : undefined);
    request.setResourcesList(needed);
  });
  return { decoded, inputs, outputs };
}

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

function afterDecoding<Request>(method: Method<Request>, edit: (request: Request) => void): void {
  const decode = method.requestDeserialize;
  method.requestDeserialize = (bytes) => {
    const request = decode(bytes);
    edit(request);
    return request;
  };
}

function propsOf(message: WithProperties | undefined): unknown {
  return message?.getProperties()?.toJavaScript();
}
