import { isAdvanced } from "../../lib/model/cluster-facts";
import type { Dialect } from "../../lib/model/dialect";
import { label } from "../../lib/model/naming";
import type { Kind } from "../../lib/model/resource-types";
import { defineRule } from "../../lib/rule/rule";
import { list } from "../../lib/util/words";
import { isNot } from "../shared/phrases";
import { removedImages, successorFor } from "../shared/removed-images";
import { atRunningVersion } from "../shared/running-version";
import { docs, pages } from "../../lib/google/sources";

const ADMIN_TYPES = ["ubuntu_cgv2", "cos_cgv2", "ubuntu_containerd", "cos"];
const POOL_TYPES = [...ADMIN_TYPES, "ubuntu", "windows"];

/** Admin clusters from before the API could run `ubuntu`. */
function typesOf(kind: Kind, { throughProvider }: Dialect): string[] {
  return kind === "pool" ? POOL_TYPES : throughProvider ? ADMIN_TYPES : [...ADMIN_TYPES, "ubuntu"];
}

const inRelease = atRunningVersion(({ kind, dialect, imageType }, running, { report }) => {
  const type = imageType.known;
  if (type === undefined || !typesOf(kind, dialect).includes(type)) return;
  const release = running();
  if (!release) return;
  const { version, named, related } = release;
  const removal = removedImages.get(type);
  if (removal && version.atLeast(removal.lastOn) && !version.isOn(removal.lastOn)) {
    const message = `image type ${imageType} was removed after ${removal.lastOn}, and is not in ${named}`;
    report(imageType, message, {
      fix: `Use ${removal.successor ?? "a Linux image"}.`,
      related,
      edits: successorFor(imageType, version),
    });
  } else if (!removal && version.before("1.28")) {
    report(imageType, `image type ${imageType} exists from 1.28, and is not in ${named}`, {
      fix: "Use ubuntu_containerd or cos.",
      related,
    });
  }
});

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

  resource(resource, context) {
    const { kind, dialect, imageType } = resource;
    const types = typesOf(kind, dialect);
    if (imageType.malformed || (imageType.known !== undefined && !types.includes(imageType.known))) {
      context.report(imageType, isNot(imageType, "image type", `one of ${list(types, 6)}`));
    }
    inRelease.resource(resource, context);
  },

  poolOf(pool, cluster, context) {
    inRelease.poolOf(pool, cluster, context);
    const { imageType } = pool;
    const stillExists = (): boolean => (pool.version.known ?? cluster.version.known)?.atLeast("1.33") !== true;
    if (imageType.known === "windows" && isAdvanced(cluster) && stillExists()) {
      const message = `image type ${imageType} is not available, since ${label(cluster)} is advanced`;
      context.report(imageType, message, { related: [cluster.advanced] });
    }
  },
});
