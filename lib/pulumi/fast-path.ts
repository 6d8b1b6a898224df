import type { PolicyProviderResource } from "@pulumi/policy";
import { hasServerOutputs, linkDependencies, pulumiResource } from "../inputs/pulumi/values";
import type { Resource } from "../model/resource";
import { isGkeonpremType } from "../model/resource-types";
import type { Props } from "../util/objects";
import {
  afterDecoding,
  RECOGNISED,
  type ResourceMessage,
  type Sdk,
  type StackResource,
  type Struct,
  type WithProperties,
} from "./sdk";
import type { Listed } from "./stack-judge";

/** Holds what was taken out of a request, as an ordinary policy would have had it. */
export type Withheld = () => { readonly props: Props; readonly provider?: PolicyProviderResource };

export interface FastPath {
  /** Holds the gkeonprem resources, by URN. */
  readonly decoded: ReadonlyMap<string, Resource>;
  /** Gives them as the end of the stack lists them, once that has come. */
  readonly listed: () => Listed[];
  /** Holds the inputs by URN. They are kept only for a pack that has ordinary policies. */
  readonly inputs: ReadonlyMap<string, Withheld>;
  readonly outputs: ReadonlyMap<string, Withheld>;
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
  let listed: Listed[] = [];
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
    listed = all.filter((one) => isGkeonpremType(one.getType())).map(asListed);
    const needed = ordinary.stack ? all : [];
    for (const one of needed) withhold(one, ordinary.stack ? outputs : undefined);
    request.setResourcesList(needed);
  });
  return { decoded, listed: () => listed, inputs, outputs };
}

function asListed(message: StackResource): Listed {
  const dependencies: Props = {};
  message.getPropertydependenciesMap().forEach((urns, key) => (dependencies[key] = urns.getUrnsList()));
  return {
    urn: message.getUrn(),
    type: message.getType(),
    wiredTo: linkDependencies(dependencies),
    hasServerOutputs: hasServerOutputs((key) => message.getProperties()?.getFieldsMap().get(key)?.toJavaScript()),
  };
}

function propsOf(message: WithProperties | undefined): unknown {
  return message?.getProperties()?.toJavaScript();
}
