import type { PolicyProviderResource } from "@pulumi/policy";
import { isGkeonpremType } from "../model/resource-types";
import type { Props } from "../util/objects";
import { afterDecoding, RECOGNISED, type ResourceMessage, type Sdk, type Struct } from "./sdk";

/** Holds what was taken out of a request, as an ordinary policy would have had it. */
export type Withheld = () => { readonly props: Props; readonly provider?: PolicyProviderResource };

export interface FastPath {
  /** Holds the inputs by URN. They are kept only for a pack that has ordinary policies. */
  readonly inputs: ReadonlyMap<string, Withheld>;
  readonly outputs: ReadonlyMap<string, Withheld>;
}

/**
 * The SDK decodes a resource's props again for every policy, and the whole stack for every stack policy. This takes
 * all props out of a request, after `watchEngine` has read them and before the SDK sees them. That blinds any policy
 * that does not get them back through `withProps`, so only `startPack` may call it.
 */
export function withholdProps(
  sdk: Sdk | undefined,
  ordinary: { resource?: boolean; stack?: boolean } = {},
): FastPath | undefined {
  const { analyze, remediate, analyzeStack } = sdk?.service ?? {};
  if (!sdk || !RECOGNISED.test(sdk.version) || !analyze || !remediate || !analyzeStack) return undefined;

  const [inputs, outputs] = [new Map<string, Withheld>(), new Map<string, Withheld>()];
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

  afterDecoding(analyze, (request) => withhold(request, ordinary.resource ? inputs : undefined));
  // What a remediation returns replaces all inputs, so a request that any could answer stays whole.
  afterDecoding(remediate, (request) => {
    if (!ordinary.resource && !isGkeonpremType(request.getType())) withhold(request);
  });
  afterDecoding(analyzeStack, (request) => {
    const needed = ordinary.stack ? request.getResourcesList() : [];
    for (const one of needed) withhold(one, ordinary.stack ? outputs : undefined);
    request.setResourcesList(needed);
  });
  return { inputs, outputs };
}
