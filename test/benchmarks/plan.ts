import { fixtureJson } from "../inputs/fixtures";
import { asSite, isFaulty, platformOf } from "./sites";

interface Entry {
  address: string;
  module_address?: string;
}

interface Module {
  resources?: Entry[];
  child_modules?: Module[];
}

const real = fixtureJson<{
  resource_changes: Entry[];
  planned_values: { root_module: Module };
  configuration: { root_module: object };
}>("terraform/fleet.plan.json");

const ADDRESSES = {
  vsphere: [
    "google_gkeonprem_vmware_admin_cluster.admin",
    'module.vsphere["apps"].google_gkeonprem_vmware_cluster.this',
    'google_gkeonprem_vmware_node_pool.general["apps"]',
  ],
  metal: [
    "google_gkeonprem_bare_metal_admin_cluster.admin",
    "module.metal[0].google_gkeonprem_bare_metal_cluster.this",
    "module.metal[0].google_gkeonprem_bare_metal_node_pool.this",
  ],
};

const resourcesIn = ({ resources = [], child_modules = [] }: Module): Entry[] => [
  ...resources,
  ...child_modules.flatMap(resourcesIn),
];

/** A plan of many sites, each a copy of three resources of a plan that OpenTofu wrote, in a module of its own. */
export function planOf(sites: number) {
  const numbers = Array.from({ length: sites }, (_, site) => site);
  const copies = (entries: Entry[], site: number): Entry[] => {
    const own = entries.filter(({ address }) => ADDRESSES[platformOf(site)].includes(address));
    const copied: Entry[] = JSON.parse(asSite(JSON.stringify(own), site, isFaulty(site, sites)));
    return copied.map((entry) => ({ ...entry, address: `module.site[${site}].${entry.address}` }));
  };
  const planned = resourcesIn(real.planned_values.root_module);
  return JSON.stringify({
    ...real,
    planned_values: {
      root_module: {
        child_modules: numbers.map((site) => ({ address: `module.site[${site}]`, resources: copies(planned, site) })),
      },
    },
    resource_changes: numbers.flatMap((site) =>
      copies(real.resource_changes, site).map((entry) => ({
        ...entry,
        module_address: [`module.site[${site}]`, entry.module_address ?? []].flat().join("."),
      })),
    ),
    configuration: {
      ...real.configuration,
      root_module: { module_calls: { site: { module: real.configuration.root_module } } },
    },
  });
}
