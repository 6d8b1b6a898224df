import { pages } from "../../lib/google/sources";
import type { Address } from "../../lib/model/address";
import type { Cluster } from "../../lib/model/cluster";
import type { Field } from "../../lib/model/field";
import { modeField, type Mode } from "../../lib/model/load-balancer";
import { label } from "../../lib/model/naming";
import { addressCount, gatewaySubnet } from "../../lib/model/network";
import type { IpRange } from "../../lib/net/ip-range";
import { defineRule, type Report } from "../../lib/rule/rule";
import type { Props } from "../../lib/util/objects";
import { count, list } from "../../lib/util/words";
import { checkValues } from "../shared/apply-rows";
import { gkectlFields } from "../shared/cluster-file-fields";
import { isNot } from "../shared/phrases";

const onSeesaw = (vrid: number): Props => ({
  gkeOnPremVersion: "1.29.800-gke.108",
  enableControlplaneV2: false,
  "network.controlPlaneIPBlock": undefined,
  "loadBalancer.kind": "Seesaw",
  "loadBalancer.seesaw": { ipBlockFilePath: "seesaw.yaml", vrid, masterIP: "10.20.2.7" },
});

export default defineRule({
  id: "seesaw",
  summary: "A gkectl cluster on the Seesaw load balancer has what Seesaw needs.",
  finds: [
    "No `masterIP` or IP block file, a `vrid` outside 1 to 255, or one that the admin cluster uses in the same subnet.",
    "Seesaw with Controlplane V2, on an HA admin cluster, or under one.",
    "A `masterIP` or ingress VIP outside the subnet of Seesaw's machines, or a control plane VIP outside that of the admin cluster's.",
    "Fewer addresses than machines: one, or two with `enableHA`.",
  ],
  why: "Seesaw's machines announce these addresses on their own layer 2 network, and it serves only control planes that run in the admin cluster.",
  fix: "Correct it, or use MetalLB.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "vmware", ownFormats: true },
  sources: [
    pages.vmwareUserConfig,
    pages.vmwareAdminConfig,
    "https://docs.cloud.google.com/anthos/clusters/docs/on-prem/1.10/how-to/bundled-load-balance",
  ],
  example: { fails: { gkectlCluster: onSeesaw(256) }, passes: { gkectlCluster: onSeesaw(255) } },

  cluster(cluster, { report }) {
    const mode = seesawOf(cluster);
    if (!mode) return;
    const { kind, controlPlane, loadBalancer, root } = cluster;
    const { vip, blocks } = loadBalancer.seesaw;
    const [vrid, file] = [vridOf(cluster), gkectlFields(cluster).at("loadBalancer.seesaw").text("ipBlockFilePath")];
    if (vrid.absent || vrid.malformed) report(vrid, isNot(vrid, "vrid", "a whole number"));
    checkValues(cluster, "seesaw", report);
    if (vip.absent || vip.malformed) report(vip, isNot(vip, "the master IP", "one IPv4 address"));
    if (file.absent) report(file, "Seesaw's IP block file is missing");
    if (kind === "user" ? controlPlane.v2.known : controlPlane.replicas.known === 3)
      report(mode, `Seesaw cannot serve ${kind === "user" ? "Controlplane V2" : "an HA admin cluster"}`, {
        fix: "Use MetalLB.",
      });

    const addresses = file.absent ? undefined : addressCount(blocks.flatMap(({ ips }) => ips));
    const machines = root.at("loadBalancer.seesawConfig").flag("enableHa", false).known ? 2 : 1;
    if (addresses !== undefined && addresses < machines)
      report(file, `Seesaw has ${count(addresses, "address", "addresses")} for ${count(machines, "machine")}`);
    for (const field of [vip, kind === "user" ? loadBalancer.ingressVip : loadBalancer.controlPlaneVip])
      checkInSubnet(field, cluster, report);
  },

  userOf(user, admin, { report }) {
    const mode = seesawOf(user);
    if (!mode) return;
    if (admin.controlPlane.replicas.known === 3)
      report(mode, `Seesaw cannot run under ${label(admin)}, which is HA`, {
        fix: "Use MetalLB.",
        related: [admin.controlPlane.replicas],
      });
    if (!seesawOf(admin)) return;
    checkInSubnet(user.loadBalancer.controlPlaneVip, admin, report);
    const [own, above, vip] = [vridOf(user), vridOf(admin), user.loadBalancer.seesaw.vip.known];
    if (
      own.known !== undefined &&
      own.known === above.known &&
      vip &&
      subnetsOf(admin)?.some((subnet) => subnet.contains(vip))
    )
      report(own, `vrid ${own} is also that of ${label(admin)}, in the same subnet`, {
        fix: "Choose another.",
        related: [above],
      });
  },
});

function seesawOf({ dialect, loadBalancer }: Cluster): Field<Mode> | undefined {
  return dialect.isOwnFormat ? modeField(loadBalancer, "Seesaw") : undefined;
}

function vridOf(cluster: Cluster): Field<number> {
  return gkectlFields(cluster).at("loadBalancer.seesaw").integer("vrid");
}

function subnetsOf({ loadBalancer }: Cluster): IpRange[] | undefined {
  const subnets = loadBalancer.seesaw.blocks.all?.map(gatewaySubnet);
  return subnets?.length && subnets.every((subnet) => subnet !== undefined) ? subnets : undefined;
}

function checkInSubnet(field: Field<Address>, owner: Cluster, report: Report): void {
  const [address, subnets] = [field.known, subnetsOf(owner)];
  if (address && subnets && !subnets.some((subnet) => subnet.contains(address)))
    report(address, `${address.named} is outside ${list(subnets)}, where the Seesaw of ${label(owner)} runs`, {
      fix: "Pick a free address there.",
    });
}
