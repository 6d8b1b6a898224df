import { createRequire } from "node:module";
import { pulumiResource } from "../inputs/pulumi/values";
import type { Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";

interface WithProperties {
  getProperties(): { toJavaScript(): unknown; clearFieldsMap(): void } | undefined;
}

interface ResourceMessage extends WithProperties {
  getType(): string;
  getUrn(): string;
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

export interface Sdk {
  readonly version: string;
  readonly service: {
    analyze?: Method<ResourceMessage>;
    remediate?: Method<ResourceMessage>;
    analyzeStack?: Method<StackMessage>;
  };
}

/** The versions of @pulumi/policy whose server is known to use nothing else of a request's props. */
const RECOGNISED = /^v?1\.21\./;

/** The service as the policy SDK itself loads it, should there be two copies of @pulumi/pulumi. */
export function installedSdk(): Sdk | undefined {
  try {
    const load = createRequire(require.resolve("@pulumi/policy"));
    const { version } = load("./package.json") as { version: string };
    const { AnalyzerService } = load("@pulumi/pulumi/proto/analyzer_grpc_pb") as { AnalyzerService: Sdk["service"] };
    return { version, service: AnalyzerService };
  } catch {
    return undefined;
  }
}

/**
 * The SDK decodes a resource's props again for every policy, and the whole stack for every stack policy. This reads
 * each gkeonprem resource once, into the map that it returns, and empties all props before the SDK sees them. That
 * blinds any other policy in the process, so only this pack's own entry point may call it.
 */
export function decodeOnce(sdk: Sdk | undefined): ReadonlyMap<string, Resource> | undefined {
  const { analyze, remediate, analyzeStack } = sdk?.service ?? {};
  if (!sdk || !RECOGNISED.test(sdk.version) || !analyze || !remediate || !analyzeStack) return undefined;

  const decoded = new Map<string, Resource>();
  afterDecoding(analyze, (request) => {
    const [urn, type] = [request.getUrn(), request.getType()];
    if (isGkeonpremType(type))
      decoded.set(urn, pulumiResource(urn, type, propsOf(request), propsOf(request.getProvider())));
    empty(request);
  });
  afterDecoding(remediate, empty);
  afterDecoding(analyzeStack, (request) => {
    const unseen = request
      .getResourcesList()
      .filter((one) => isGkeonpremType(one.getType()) && !decoded.has(one.getUrn()));
    unseen.forEach(empty);
    request.setResourcesList(unseen);
  });
  return decoded;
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

function empty(message: ResourceMessage): void {
  message.getProperties()?.clearFieldsMap();
  message.clearProvider();
}
