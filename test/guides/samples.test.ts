import { BMCTL_ADMIN, GKECTL_ADMIN, guide } from "./guide";

guide("the samples that the cases start from", [
  { name: "gkectl", gkectlCluster: [GKECTL_ADMIN, {}] },
  { name: "bmctl", bmctlCluster: [BMCTL_ADMIN, { header: { sshPrivateKeyPath: "id" } }] },
  { name: "the providers", vmwareAdminCluster: {}, vmwareCluster: {}, vmwareNodePool: {} },
  {
    name: "a change",
    before: { gkectlCluster: {} },
    gkectlCluster: { "network.podCIDR": "172.16.0.0/16" },
    gets: ["blocks immutable-fields"],
  },
]);
