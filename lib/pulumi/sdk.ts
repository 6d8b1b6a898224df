import { createRequire } from "node:module";
import type { Props } from "../util/objects";

// The parts of the policy SDK's server that it does not export.

export interface Struct {
  toJavaScript(): unknown;
  getFieldsMap(): { get(key: string): { toJavaScript(): unknown } | undefined };
}

export interface WithProperties {
  getType(): string;
  getUrn(): string;
  getName(): string;
  getProperties(): Struct | undefined;
}

export interface ResourceMessage extends WithProperties {
  setProperties(struct: Struct | undefined): void;
  getProvider(): WithProperties | undefined;
  clearProvider(): void;
}

export interface StackResource extends ResourceMessage {
  getPropertydependenciesMap(): { forEach(visit: (urns: { getUrnsList(): string[] }, key: string) => void): void };
}

interface StackMessage {
  getResourcesList(): StackResource[];
  setResourcesList(resources: StackResource[]): void;
}

export interface Method<Request> {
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
    configureStack?: Method<{ getConfigSecretKeysList(): string[] }>;
  };
  /** Holds what the SDK makes of a message's props for a policy. */
  readonly decode?: (struct: Struct | undefined) => Props;
}

/** Holds the versions of @pulumi/policy whose server is known to use nothing else of a request's props. */
export const RECOGNISED = /^v?1\.21\./;

/** Gives the service as the policy SDK itself loads it, should there be two copies of @pulumi/pulumi. */
export function installedSdk(): Sdk | undefined {
  try {
    const load = createRequire(require.resolve("@pulumi/policy"));
    const { version } = load("./package.json") as { version: string };
    const { AnalyzerService } = load("@pulumi/pulumi/proto/analyzer_grpc_pb") as { AnalyzerService: Sdk["service"] };
    const decode = (struct: Struct | undefined): Props => {
      const { deserializeProperties } = load("./deserialize") as {
        deserializeProperties: (struct: unknown, secrets: false) => Props;
      };
      const { unknownCheckingProxy } = load("./proxy") as { unknownCheckingProxy: (props: Props) => Props };
      return unknownCheckingProxy(deserializeProperties(struct, false));
    };
    return { version, service: AnalyzerService, decode };
  } catch {
    return undefined;
  }
}

export function afterDecoding<Request>(method: Method<Request>, edit: (request: Request) => void): void {
  const decode = method.requestDeserialize;
  method.requestDeserialize = (bytes) => {
    const request = decode(bytes);
    edit(request);
    return request;
  };
}
