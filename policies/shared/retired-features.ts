import type { Cluster } from "../../lib/model/cluster";
import type { Field } from "../../lib/model/field";
import { modeField } from "../../lib/model/load-balancer";
import type { Minor } from "../../lib/google/version";
import { byDefault } from "./phrases";

export interface RetiredFeature {
  readonly name: (field: Field<unknown>) => string;
  /** Gives the field that selects it, where a cluster does. */
  usedBy(cluster: Cluster): Field<unknown> | undefined;
  /** From this minor no new cluster may use it. */
  readonly closedFrom: Minor;
  /** From this minor no upgraded one may either. */
  readonly removedFrom: Minor;
  readonly fix: string;
}

const whenOff = (flag: Field<boolean>): Field<boolean> | undefined => (flag.known === false ? flag : undefined);

/** Holds what VMware releases have phased out. */
export const retiredFeatures: readonly RetiredFeature[] = [
  {
    name: ({ resource }) => `kubeception (Controlplane V2 off${resource.spelled ? "" : ", which is the default"})`,
    usedBy: ({ controlPlane }) => whenOff(controlPlane.v2),
    closedFrom: "1.30",
    removedFrom: "1.32",
    fix: "Enable Controlplane V2, with a control plane IP block.",
  },
  {
    name: () => "integrated F5",
    usedBy: ({ loadBalancer }) => modeField(loadBalancer, "F5"),
    closedFrom: "1.30",
    removedFrom: "1.32",
    fix: "Use the F5 as a manual load balancer, or use MetalLB.",
  },
  {
    name: () => "Seesaw",
    usedBy: ({ loadBalancer, kind }) => (kind === "admin" ? modeField(loadBalancer, "Seesaw") : undefined),
    closedFrom: "1.28",
    removedFrom: "1.32",
    fix: "Migrate to MetalLB.",
  },
  {
    name: () => "Seesaw",
    usedBy: ({ loadBalancer, kind }) => (kind === "user" ? modeField(loadBalancer, "Seesaw") : undefined),
    closedFrom: "1.30",
    removedFrom: "1.32",
    fix: "Migrate to MetalLB.",
  },
  {
    name: (field) => `Dataplane V2 off${byDefault(field)}`,
    usedBy: ({ network }) => whenOff(network.dataplaneV2),
    closedFrom: "1.30",
    removedFrom: "1.31",
    fix: "Enable Dataplane V2.",
  },
  {
    name: () => "advanced mode off",
    usedBy: ({ advanced }) => whenOff(advanced),
    closedFrom: "1.33",
    removedFrom: "1.34",
    fix: "Set it to true, or leave it out.",
  },
];
