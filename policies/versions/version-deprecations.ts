import { defineRule, type Report } from "../../lib/rule/rule";
import type { Cluster } from "../../lib/model/cluster";
import { nameFix } from "../shared/name-fix";
import { byDefault } from "../shared/phrases";
import { removedImages } from "../shared/removed-images";
import { retiredFeatures } from "../shared/retired-features";
import { atRunningVersion } from "../shared/running-version";
import { docs, pages } from "../shared/sources";

const LONGEST_NEW_ADMIN_NAME = 20;

export default defineRule({
  id: "version-deprecations",
  summary: "A VMware cluster uses nothing that only upgraded clusters may keep, or that the next release removes.",
  finds: [
    "Kubeception or integrated F5 on 1.30 and 1.31, Dataplane V2 off on 1.30, advanced mode off on 1.33.",
    "One control plane replica on an admin cluster from 1.28 to 1.31, or on a 1.33 user cluster, which is advanced if new.",
    "Windows pools on 1.32, and cgroup v1 images on 1.34.",
    "An admin cluster name of more than 20 characters.",
  ],
  why: "An existing cluster runs on, but a new one is refused or the next upgrade is. A declaration does not say which it is, so this rule warns.",
  fix: "Change it before creation, or migrate before the next upgrade.",
  level: "advisory",
  severity: "medium",
  basis: "platform",
  sources: [
    pages.vmwareUpgrades,
    docs.vmware("concepts/advanced-clusters"),
    docs.vmware("how-to/migrate-to-cgroupv2"),
    docs.vmware("how-to/create-admin-cluster-terraform"),
  ],
  example: {
    fails: { vmwareNodePool: { onPremVersion: "1.34.900-gke.135", "config.imageType": "ubuntu_containerd" } },
    passes: { vmwareNodePool: { onPremVersion: "1.34.900-gke.135", "config.imageType": "ubuntu_cgv2" } },
  },

  ...atRunningVersion(({ imageType }, running, { report }) => {
    const removal = removedImages.get(imageType.known ?? "");
    const release = removal && running();
    if (removal && release?.version.isOn(removal.lastOn)) {
      const message = `image type ${imageType} is removed in the minor after ${release.named}`;
      report(imageType, message, {
        fix: `Move to ${removal.successor} before that upgrade.`,
        related: release.related,
      });
    }
  }),

  cluster(cluster, { report }) {
    if (cluster.platform !== "vmware") return;
    for (const feature of retiredFeatures) {
      const field = feature.usedBy(cluster);
      const version = field && cluster.version.known;
      if (field && version?.atLeast(feature.closedFrom) && version.before(feature.removedFrom)) {
        const message = `${feature.name} is refused for a new cluster on ${version}, and for any from ${feature.removedFrom}`;
        report(field, message, { fix: feature.fix });
      }
    }
    checkSingleReplica(cluster, report);
    const { kind, name } = cluster;
    const length = kind === "admin" ? (name.known?.length ?? 0) : 0;
    if (length > LONGEST_NEW_ADMIN_NAME) {
      const message = `name ${name} has ${length} characters, and a new admin cluster may have ${LONGEST_NEW_ADMIN_NAME}`;
      report(name, message, { fix: nameFix(cluster, "Shorten it before creation.") });
    }
  },
});

function checkSingleReplica(
  { kind, controlPlane: { replicas }, version: field, advanced }: Cluster,
  report: Report,
): void {
  const version = replicas.known === 1 ? field.known : undefined;
  const refusedIfNew =
    kind === "admin"
      ? version?.atLeast("1.28") && version.before("1.32")
      : version?.isOn("1.33") && advanced.known === undefined && !advanced.gap;
  if (version && refusedIfNew) {
    report(replicas, `1 replica${byDefault(replicas)} is refused for a new ${kind} cluster on ${version}`, {
      fix: "Set 3 replicas.",
    });
  }
}
