import type { Scenario } from "../../lib/rule/example";
import { Sensitive, UNKNOWN, type Resource } from "../../lib/model/resource";
import { resourceType, resourceTypes } from "../../lib/model/resource-types";
import { resourcesOf } from "../../lib/testing";
import { isObject, type Props } from "../../lib/util/objects";

export const SERVICE_RANGE = "networkConfig.serviceAddressCidrBlocks.0";
export const CONTROL_PLANE_VIP = "loadBalancer.vipConfig.controlPlaneVip";

/** An admin cluster, a user cluster and a pool on each platform, with no finding. */
export const VALID = {
  vmwareAdminCluster: {},
  vmwareCluster: {},
  vmwareNodePool: {},
  bareMetalAdminCluster: {},
  bareMetalCluster: {},
  bareMetalNodePool: {},
} satisfies Scenario;

/** One mandatory finding, of cidr-overlap, which the platform would refuse too. */
export const OVERLAP = { vmwareCluster: { [SERVICE_RANGE]: "192.168.240.0/24" } } satisfies Scenario;
/** One mandatory finding, of cidr-private, which is good practice only. */
export const PUBLIC_RANGE = { vmwareCluster: { [SERVICE_RANGE]: "203.0.113.0/24" } } satisfies Scenario;
/** One advisory, of auto-repair. */
export const NO_REPAIR = { vmwareCluster: { "autoRepairConfig.enabled": false } } satisfies Scenario;

/** Marks a value of a scenario as a Pulumi secret, or as sensitive in a plan. */
export const secret = (value: unknown) => new Sensitive(value);

type Fleet = Scenario | readonly Resource[];

const resourcesIn = (fleet: Fleet): readonly Resource[] =>
  Array.isArray(fleet) ? fleet : resourcesOf(fleet as Scenario);

const mapValues = (props: Props, change: (value: unknown) => unknown): Props =>
  Object.fromEntries(Object.entries(props).map(([key, value]) => [key, change(value)]));

/** What `pulumi stack export --show-secrets` writes. */
export function exportOf(fleet: Fleet) {
  const stored = (value: unknown): unknown => {
    if (value === UNKNOWN) return "04da6b54-80e4-46f7-96ec-b56ff0331ba9";
    if (value instanceof Sensitive) {
      const plaintext = JSON.stringify(value.value);
      return { "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", plaintext };
    }
    return Array.isArray(value) ? value.map(stored) : isObject(value) ? mapValues(value, stored) : value;
  };
  const resources = resourcesIn(fleet).map(({ id, type, props, wiredTo }) => {
    const link = Object.keys(props).find((key) =>
      /^(?:adminClusterMembership|vmwareCluster|bareMetalCluster)$/.test(key),
    );
    return {
      urn: id,
      type,
      inputs: stored(props),
      ...(wiredTo && link && { propertyDependencies: { [link]: wiredTo } }),
    };
  });
  return { version: 3, deployment: { resources } };
}

/** What `terraform show -json` writes for a plan that creates the fleet. */
export function planOf(fleet: Fleet) {
  const changes = resourcesIn(fleet).map(({ type: token, name, props }) => {
    const { platform, kind } = resourceType(token) ?? {};
    const type = resourceTypes.findLast((one) => one.platform === platform && one.kind === kind)?.token;
    const change = {
      actions: ["create"],
      before: null,
      after: blockOf(props, (value) => (value instanceof Sensitive ? value.value : value)),
      after_sensitive: blockOf(props, (value) => value instanceof Sensitive),
    };
    return { address: `${type}.${name}`, mode: "managed", type, name, change };
  });
  return { format_version: "1.2", resource_changes: changes };
}

/** A plan that takes these actions on each resource. Those of `after` are matched to them by position. */
export function changeOf(actions: string[], before: Fleet, after?: Fleet) {
  const afters = after && planOf(after).resource_changes;
  const changes = planOf(before).resource_changes.map((entry, index) => ({
    ...entry,
    change: { actions, before: entry.change.after, after: afters?.[index].change.after ?? null },
  }));
  return { format_version: "1.2", resource_changes: changes };
}

/** Keys in snake case, and each single block in a list of one. */
function blockOf(props: Props, leaf: (value: unknown) => unknown): Props {
  const isBlock = (value: unknown): value is Props => isObject(value) && !(value instanceof Sensitive);
  const item = (value: unknown): unknown => (isBlock(value) ? blockOf(value, leaf) : leaf(value));
  const entries = Object.entries(props).map(([key, value]) => {
    const name = key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    if (!isBlock(value)) return [name, Array.isArray(value) ? value.map(item) : leaf(value)];
    return [name, key === "labels" || key === "annotations" ? mapValues(value, leaf) : [item(value)]];
  });
  return Object.fromEntries(entries);
}
