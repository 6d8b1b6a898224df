import { it } from "vitest";
import { sample, testRule, unknown, type Input } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import {
  BGP,
  BGP_POOL,
  changed,
  CONTROL_PLANE_POOL,
  fails,
  metalAdmin,
  metalPool,
  passes,
  stillFails,
  TAINT_LISTS,
  undecided,
} from "../builders-network";

const taints = (...effects: unknown[]): Props[] => effects.map((effect) => ({ key: "dedicated", effect }));
const vmware = (...effects: unknown[]): Input => changed("vmwareNodePool", { "config.taints": taints(...effects) });
const metal = (effect: string): Input => metalPool({ "nodePoolConfig.taints": taints(effect) });
const allowing = (input: Input, ...allowedEffects: string[]): Input => ({ ...input, options: { allowedEffects } });
const plain = (type: string, props: Props): Input => ({ resources: [{ type, props }] });
const native = (name: string, props: Props): Input => plain(`google-native:gkeonprem/v1:${name}`, props);
const terraform = (name: string, props: Props): Input => plain(`google_gkeonprem_${name}`, props);

const VMWARE = "config.taints[0].effect";
const METAL = "nodePoolConfig.taints[0].effect";
const noSchedule = { taints: taints("NO_SCHEDULE") };
const REFUSED = 'the provider refuses effect "NO_SCHEDULE" on bare metal. Use PREFER_NO_SCHEDULE or NO_EXECUTE.';
const REFUSING = TAINT_LISTS.filter(
  ([kind, path]) => kind !== "vmwareNodePool" && !(kind === "bareMetalAdminCluster" && path.startsWith(BGP_POOL)),
);

testRule(
  "taint-effect",
  {
    valid: [
      ...TAINT_LISTS.map(([kind, path, more]) =>
        passes(
          `good effects in ${path} on ${kind}`,
          changed(kind, { ...more, [path]: taints("NO_EXECUTE", "PREFER_NO_SCHEDULE") }),
        ),
      ),
      passes("no taints", metalPool()),
      passes("NO_SCHEDULE on VMware", vmware("NO_SCHEDULE")),
      passes("NO_SCHEDULE on VMware through Terraform", terraform("vmware_node_pool", { config: [noSchedule] })),
      passes("NO_SCHEDULE on an admin cluster's BGP pool", metalAdmin({ ...BGP, [BGP_POOL]: noSchedule })),
      passes("NO_SCHEDULE on a google-native pool", native("BareMetalNodePool", { nodePoolConfig: noSchedule })),
      ...["BareMetalCluster", "BareMetalAdminCluster"].map((name) =>
        passes(
          `NO_SCHEDULE on a google-native ${name}`,
          native(name, { controlPlane: sample("bareMetalCluster", { [CONTROL_PLANE_POOL]: noSchedule }).controlPlane }),
        ),
      ),
      passes("an allowed effect", allowing(vmware("NO_EXECUTE"), "NO_EXECUTE")),
      undecided("an unknown effect", vmware(unknown)),
      undecided("an unknown list", metalPool({ "nodePoolConfig.taints": unknown })),
    ],
    invalid: [
      ...TAINT_LISTS.map(([kind, path, more]) =>
        fails(
          `NoExecute in ${path} on ${kind}`,
          changed(kind, { ...more, [path]: taints("NoExecute") }),
          `${path}[0].effect`,
          '"NoExecute" does not exist in this API. Use NO_EXECUTE.',
        ),
      ),
      ...REFUSING.map(([kind, path, more]) =>
        fails(
          `NO_SCHEDULE in ${path} on ${kind}`,
          changed(kind, { ...more, [path]: noSchedule.taints }),
          `${path}[0].effect`,
          REFUSED,
        ),
      ),
      fails(
        "NO_SCHEDULE through Terraform",
        terraform("bare_metal_node_pool", { node_pool_config: [noSchedule] }),
        "node_pool_config[0].taints[0].effect",
        REFUSED,
      ),
      fails(
        "an omitted effect",
        vmware(undefined),
        VMWARE,
        "no effect. Use NO_SCHEDULE or PREFER_NO_SCHEDULE or NO_EXECUTE.",
      ),
      fails("an empty effect", metal(""), METAL, "no effect. Use PREFER_NO_SCHEDULE or NO_EXECUTE."),
      fails("an unspecified effect", vmware("EFFECT_UNSPECIFIED"), VMWARE, '"EFFECT_UNSPECIFIED" is no effect'),
      fails("a number", vmware(1), VMWARE, "effect 1 does not exist"),
      fails("NoSchedule on VMware", vmware("NoSchedule"), VMWARE, "Use NO_SCHEDULE."),
      fails(
        "NoSchedule without advising a refused effect",
        metal("NoSchedule"),
        METAL,
        "Use PREFER_NO_SCHEDULE or NO_EXECUTE.",
      ),
      fails(
        "NoSchedule through google-native",
        native("BareMetalNodePool", { nodePoolConfig: { taints: taints("NoSchedule") } }),
        METAL,
        "Use NO_SCHEDULE.",
      ),
      fails(
        "an effect that is not allowed",
        allowing(vmware("NO_EXECUTE"), "NO_SCHEDULE"),
        VMWARE,
        '"NO_EXECUTE" is not among the allowed effects. Use NO_SCHEDULE.',
      ),
      fails(
        "an allowed effect that the provider refuses",
        allowing(metal("NO_SCHEDULE"), "NO_SCHEDULE"),
        METAL,
        "on bare metal. Remove the taint.",
      ),
      stillFails("a fault beside an unknown", vmware(unknown, "Evict"), "config.taints[1].effect", '"Evict"'),
    ],
  },
  it,
);
