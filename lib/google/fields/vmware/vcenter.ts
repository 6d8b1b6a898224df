import { former, host, keyPath, section, text, type Requirement, type Row, type Rows } from "../row";
import { credentials, reference, namesItsKeyFiles, isWithoutDomains, type FileKind } from "./shared";

/** A user cluster on another vCenter inherits nothing. */
const OWN_VCENTER: Requirement = {
  when: (it) => isWithoutDomains(it) && it.has("vCenter.address"),
  always: true,
  doubt: "the address may be that of its admin cluster's vCenter",
};

export function vcenterRows(kind: FileKind): Rows {
  // A user cluster takes from its admin cluster whatever it leaves out.
  const needed: Partial<Row> = kind === "admin" ? { required: { when: isWithoutDomains } } : { inherited: true };
  const placed = { ...needed, apiDefault: null, change: "never", called: "vCenter placement" } as const;
  const optional = { inherited: kind === "user" || undefined, apiDefault: null } as const;
  return reference(kind, {
    vCenter: {
      type: section,
      about: "Where in vSphere the cluster's machines are made.",
      api: "vcenter",
      ...(kind === "admin" && needed),
    },
    "vCenter.address": {
      type: host,
      about: "The vCenter server's host name or address.",
      api: ".address",
      doubt: "Google states a failure only for a scheme, and only up to 1.13",
      ...placed,
      change: "never in files",
      called: "the vCenter address",
    },
    "vCenter.datacenter": { type: text, about: "The data center's path.", api: ".datacenter", ...placed },
    "vCenter.cluster": { type: text, about: "The vSphere cluster's path.", api: ".cluster", ...placed },
    "vCenter.resourcePool": { type: text, about: "The resource pool's path.", api: ".resourcePool", ...placed },
    "vCenter.folder": {
      type: text,
      about: "The folder for the machines.",
      api: ".folder",
      ...optional,
      change: "never",
      called: "vCenter placement",
    },
    "vCenter.datastore": {
      type: text,
      about: "The datastore's name. Give this or a storage policy.",
      api: ".datastore",
      ...optional,
      ...(kind === "admin" && {
        required: { when: (it) => isWithoutDomains(it) && it.lacks("vCenter.storagePolicyName") },
      }),
      change: "never",
      called: "vCenter placement",
      rule: "vcenter",
    },
    "vCenter.storagePolicyName": {
      type: text,
      about: "The storage policy's name. Give this or a datastore.",
      api: ".storagePolicyName",
      ...optional,
      ...(kind === "admin" && {
        limits: [
          {
            when: (it) => it.is("controlPlaneNode.replicas", 1) && it.lacks("vcenter.datastore"),
            fault: "a storage policy needs an admin cluster with three replicas",
          },
        ],
      }),
      change: "never in files",
      called: "the storage policy",
    },
    "vCenter.dataDisk": { ...former(text), api: ".dataDisk" },
    "vCenter.caCertPath": {
      type: keyPath,
      about: "The certificate of vCenter's authority.",
      ...needed,
      ...(kind === "user" && { required: OWN_VCENTER }),
    },
    ...credentials(
      "vCenter",
      "the vCenter account",
      kind === "admin"
        ? { when: (it) => namesItsKeyFiles(it) && isWithoutDomains(it) && it.has("vCenter"), always: true }
        : { ...OWN_VCENTER, when: (it) => OWN_VCENTER.when?.(it) && namesItsKeyFiles(it) },
      // `cloud-services` reports the vCenter file of a user cluster.
      kind === "user" ? [] : undefined,
    ),
  });
}
