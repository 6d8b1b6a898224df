import { isAdvanced } from "../../lib/model/cluster-facts";
import { label } from "../../lib/model/naming";
import { defineRule } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { isNot } from "../shared/phrases";
import { checkGates } from "../shared/apply-rows";
import { docs, pages } from "../../lib/google/sources";

export default defineRule({
  id: "image-type",
  summary: "A VMware image type is one that the release has.",
  finds: [
    "A missing or unknown image type.",
    "`ubuntu` from 1.13, `windows` from 1.33 or on an advanced cluster, `ubuntu_containerd` and `cos` from 1.35.",
    "A `_cgv2` image before 1.28.",
  ],
  why: "The providers take any text, and preflight refuses these on creation and upgrade. A pool without a version has its cluster's.",
  fix: "Use ubuntu_cgv2 or cos_cgv2.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  only: { platform: "vmware" },
  sources: [
    docs.vmware("how-to/migrate-to-cgroupv2"),
    pages.vmwareUserConfig,
    docs.vmware("concepts/using-containerd"),
  ],
  example: {
    fails: { vmwareCluster: {}, vmwareNodePool: { "config.imageType": "ubuntu_containerd" } },
    passes: { vmwareCluster: {}, vmwareNodePool: { "config.imageType": "ubuntu_cgv2" } },
  },

  resource(resource, { report }) {
    const { kind, dialect, imageType } = resource;
    // Only admin clusters from before the API could run `ubuntu`.
    const types = Object.keys(imageType.node?.type.words ?? {}).filter(
      (one) => one !== "ubuntu" || kind === "pool" || !dialect.throughProvider,
    );
    if (imageType.malformed || (imageType.known !== undefined && !types.includes(imageType.known)))
      report(imageType, isNot(imageType, "image type", `one of ${list(types, 6)}`));
    checkGates(resource, "image-type", report);
  },

  poolOf(pool, cluster, context) {
    checkGates(pool, "image-type", context.report, cluster);
    const { imageType } = pool;
    const stillExists = (): boolean => (pool.version.known ?? cluster.version.known)?.atLeast("1.33") !== true;
    if (imageType.known === "windows" && isAdvanced(cluster) && stillExists()) {
      const message = `image type ${imageType} is not available, since ${label(cluster)} is advanced`;
      context.report(imageType, message, { related: [cluster.advanced] });
    }
  },
});
