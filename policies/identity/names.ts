import { areCopies } from "../../lib/changes/copies";
import { originOf } from "../../lib/changes/identity";
import { docs, pages } from "../../lib/google/sources";
import { label } from "../../lib/model/naming";
import type { Kind, Platform } from "../../lib/model/resource-types";
import type { Model } from "../../lib/model/read";
import { defineRule, type Report } from "../../lib/rule/rule";
import { nameFix } from "../shared/name-fix";

interface NameForm {
  readonly longest: number;
  readonly pattern: RegExp;
  readonly words: string;
}

const RFC_1123 = {
  pattern: /^[a-z\d](?:[a-z\d-]*[a-z\d])?$/,
  words: "lower-case letters, digits and hyphens, with a letter or digit at each end",
};
const DOTTED = {
  pattern: /^[a-z](?:[a-z\d.-]*[a-z\d])?$/,
  words: "lower-case letters, digits, dots and hyphens, with a letter first and a letter or digit last",
};
const FORMS: Record<Platform, Record<Kind, NameForm>> = {
  vmware: {
    admin: { ...DOTTED, longest: Infinity },
    user: { ...RFC_1123, longest: 40 },
    pool: { ...RFC_1123, longest: 40 },
  },
  "bare-metal": {
    admin: { ...DOTTED, longest: Infinity },
    user: { ...DOTTED, longest: 40 },
    pool: { pattern: /^[a-z\d-]+$/, words: "lower-case letters, digits and hyphens", longest: 63 },
  },
};
const GKECTL = {
  pattern: /^[a-z](?:[a-z\d-]*[a-z\d])?$/,
  words: "lower-case letters, digits and hyphens, with a letter first and a letter or digit last",
  longest: 40,
};
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;

export default defineRule({
  id: "names",
  summary: "Cluster and pool names are ones that the API accepts, and no two user clusters share one.",
  finds: [
    "A character other than a lower-case letter, digit or hyphen. The name of an admin cluster, or of a bare metal user cluster, may hold dots.",
    "More than 40 characters for a user cluster or a VMware pool, or 63 for a bare metal pool.",
    "In a gkectl file, a digit first. In a bmctl file, what only the API refuses is a warning.",
    "Two pools of one name in a cluster. As a warning, two differing cluster files of one name.",
    "A pool name shaped like a UUID.",
    "Two user clusters of one name in one project and location.",
  ],
  why: "The providers check no names, and Pulumi's generated suffix adds eight characters to one.",
  fix: "Choose another name.",
  level: "mandatory",
  severity: "medium",
  basis: "platform",
  sources: [
    pages.vmwareUserConfig,
    pages.bareMetalUserGuide,
    docs.api("vmwareAdminClusters/create"),
    docs.api("bareMetalClusters/create"),
    docs.api("bareMetalClusters.bareMetalNodePools/create"),
    docs.bareMetal("limits"),
  ],
  example: { fails: { vmwareNodePool: { name: "GPU_workers" } }, passes: { vmwareNodePool: { name: "gpu-workers" } } },

  resource(resource, { report }) {
    const { platform, kind, dialect, name: field } = resource;
    const name = field.known;
    if (name === undefined || dialect.isListed) return;
    const ofGkectl = dialect.isOwnFormat && platform === "vmware" && kind !== "admin";
    const { longest, pattern, words } = ofGkectl ? GKECTL : FORMS[platform][kind];
    const isKubernetesName = /^[a-z\d](?:[a-z\d.-]*[a-z\d])?$/.test(name);
    const doubtful = dialect.isOwnFormat && !ofGkectl && isKubernetesName && "only the API is known to refuse it";
    let fault: string | undefined;
    if (name.length > longest) fault = `has ${name.length} characters, more than ${longest}`;
    else if (!pattern.test(name)) fault = `is not made of ${words}`;
    else if (kind === "pool" && UUID.test(name)) fault = "is shaped like a UUID";
    if (fault) report(field, `name ${field} ${fault}`, { fix: nameFix(resource, "Choose another name."), doubtful });
  },

  named(model, { namesakes, duplicate }, { report }) {
    if (duplicate) checkDuplicate(model, duplicate, report);
    for (const [later, earlier] of namesakes) {
      const message = `name ${later.name} is also that of ${label(earlier)}, in the same project and location`;
      report(later.name, message, { related: [earlier.name] });
    }
  },
});

function checkDuplicate(later: Model, earlier: Model, report: Report): void {
  const [own, other] = [later.resource, earlier.resource];
  if (later.name.known === undefined || own.conditional || other.conditional) return;
  const details = { related: [earlier.name], aspect: "duplicate" };
  if (originOf(own) === originOf(other) && !other.isState) {
    if (later.kind === "pool" && later.parent.known)
      report(later.name, `the cluster has two pools named ${later.name}`, details);
  } else if (
    later.dialect.isOwnFormat &&
    earlier.dialect.isOwnFormat &&
    !own.isState &&
    !other.isState &&
    !areCopies(later, earlier)
  ) {
    // The pools of a copied cluster say nothing that its own finding does not.
    if (later.kind === "pool" && (later.platform === "vmware" || own.props.project !== undefined)) return;
    report(later.name, `name ${later.name} is also declared in ${other.file}, with other settings`, {
      ...details,
      fix: "If this file is a copy, give it a name of its own.",
      doubtful: "the two may be versions of one file",
    });
  }
}
