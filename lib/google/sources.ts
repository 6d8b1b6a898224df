const GDC = "https://docs.cloud.google.com/kubernetes-engine/distributed-cloud";

/** Links to the public pages that rules rest on. */
export const docs = {
  vmware: (page: string): string => `${GDC}/vmware/docs/${page}`,
  bareMetal: (page: string): string => `${GDC}/bare-metal/docs/${page}`,
  api: (collection: string): string => `${GDC}/reference/on-prem-api/rest/v1/projects.locations.${collection}`,
  kubernetes: (page: string): string => `https://kubernetes.io/docs/concepts/${page}/`,
  provider: (resource: string): string =>
    `https://registry.terraform.io/providers/hashicorp/google/latest/docs/resources/gkeonprem_${resource}`,
};

/** Holds the pages that many rules cite. */
export const pages = {
  vmwareUserConfig: docs.vmware("how-to/user-cluster-configuration-file-latest"),
  vmwareAdminConfig: docs.vmware("how-to/admin-cluster-configuration-file-latest"),
  vmwareAddressPlan: docs.vmware("how-to/plan-ip-addresses"),
  vmwareKnownIssues: docs.vmware("troubleshooting/known-issues"),
  vmwareUpgrades: docs.vmware("how-to/upgrade-overview"),
  vmwareMetalLb: docs.vmware("how-to/bundled-load-balance-metallb"),
  bareMetalUserGuide: docs.bareMetal("installing/creating-clusters/create-user-cluster-api"),
  bareMetalNetwork: docs.bareMetal("concepts/network-reqs"),
  bareMetalKnownIssues: docs.bareMetal("troubleshooting/known-issues"),
  bareMetalUpgrades: docs.bareMetal("how-to/upgrade-lifecycle"),
  bareMetalLayer2: docs.bareMetal("installing/bundled-lb"),
  bmctlReference: docs.bareMetal("reference/cluster-config-ref"),
  errorReference: `${GDC}/reference/gke-error-ref`,
  bareMetalBgp: docs.bareMetal("how-to/lb-bundled-bgp"),
};
