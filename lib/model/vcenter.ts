import { hostAddress, type Address } from "./address";
import type { Block } from "./block";
import { DIALECTS } from "./dialect";
import type { Field } from "./field";
import type { ResourceType } from "./resource-types";

export interface Storage {
  readonly datastore: Field<string>;
  readonly storagePolicy: Field<string>;
}

export interface Vcenter extends Storage {
  /** A user cluster inherits its admin cluster's, unless its gkectl file names another. */
  readonly ip: Field<Address>;
  /** @internal Says whether the CA data is PEM. The text itself is not kept, in case a private key was pasted there. */
  readonly caIsPem: Field<boolean>;
  readonly controlPlaneStorage: Storage;
  /** Says where in the vSphere inventory the cluster's machines are made. */
  readonly placement: readonly Field<string>[];
}

export function readVcenter(root: Block, { platform, kind, provider }: ResourceType): Vcenter {
  const { hasAllApiFields, isOwnFormat } = DIALECTS[provider];
  const vcenter = root.when(platform === "vmware").block("vcenter");
  const controlPlane = root.when(platform === "vmware" && hasAllApiFields).block("controlPlaneNode");
  const { datastore, storagePolicy } = readStorage(vcenter);
  return {
    datastore,
    storagePolicy,
    ip: vcenter.when(kind === "admin" || isOwnFormat).parsed("address", hostAddress("vCenter")),
    caIsPem: vcenter.parsed("caCertData", (text) => text.includes("-----BEGIN CERTIFICATE-----")),
    controlPlaneStorage: readStorage(controlPlane.block("vsphereConfig")),
    placement: ["datacenter", "cluster", "resourcePool", "folder"].map((key) => vcenter.text(key)),
  };
}

function readStorage(block: Block): Storage {
  return { datastore: block.text("datastore"), storagePolicy: block.text("storagePolicyName") };
}
