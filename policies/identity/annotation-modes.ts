import { holds, ModelFacts } from "../../lib/changes/facts";
import { annotations, OWN_PREFIX } from "../../lib/google/annotations";
import type { Annotation } from "../../lib/google/annotations/row";
import { docs } from "../../lib/google/sources";
import { rangeOf } from "../../lib/google/version-range";
import type { MapEntry } from "../../lib/model/block";
import type { Cluster } from "../../lib/model/cluster";
import type { Model } from "../../lib/model/read";
import { fateOf } from "../../lib/model/resource";
import { defineRule, type Details, type Report } from "../../lib/rule/rule";
import { nearest } from "../../lib/util/nearest";
import { quote } from "../../lib/util/printable";
import { list } from "../../lib/util/words";
import { ifStale } from "../shared/stale";

const NO_PROXY = "preview.baremetal.cluster.gke.io/kube-proxy-free";

export default defineRule({
  id: "annotation-modes",
  summary: "An annotation that switches a mode is spelt right, and has the release and the settings that it needs.",
  finds: [
    "An annotation before its first release, or without what its mode needs.",
    "A mode that is switched after creation, where Google does not allow that.",
    "As warnings: a key under Google's prefixes that is nearly one of Google's, and a value that switches nothing.",
  ],
  why: "A misspelt annotation is ignored in silence, and some modes cannot be switched later. [Fields](fields.md#annotations) lists them. The guides speak of cluster files, so in a provider's resource this rule only warns.",
  fix: "Follow the guide for this annotation.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [docs.bareMetal("how-to/no-kube-proxy"), docs.bareMetal("how-to/node-agent")],
  example: {
    before: { bmctlCluster: {} },
    fails: { bmctlCluster: { "metadata.annotations": { [NO_PROXY]: "enable" } } },
    passes: { bmctlCluster: {} },
  },

  resource(model, { report }) {
    for (const entry of entriesOf(model)) {
      const row = rowOf(model, entry.key.peek);
      if (!row) checkSpelling(model, entry, report);
      else if (row.on && row.off && ![undefined, ...row.on, ...row.off].includes(entry.value.known))
        report(entry.value, `${entry.value} is none of ${list([...row.on, ...row.off].map(quote))}`, {
          fix: `Use ${quote(row.on[0])}.`,
          link: row.source,
          doubtful: "Google's guide shows no other value",
        });
    }
    if (model.kind !== "pool") checkModes(model, model, report);
  },

  poolOf: (pool, cluster, { report }) => checkModes(pool, cluster, report),

  change(after, before, { report }) {
    if (fateOf(after.resource) === "replaced") return;
    const [olds, news] = [entriesOf(before), entriesOf(after)];
    for (const key of new Set([...olds, ...news].map((entry) => entry.key.peek))) {
      const row = rowOf(after, key);
      // A listing and a file may differ in what the server has added.
      if (!row?.cannot || before.dialect.isOwnFormat !== after.dialect.isOwnFormat) continue;
      const [old, current] = [olds, news].map((entries) => entries.find((entry) => entry.key.peek === key));
      const was = old ? isOn(row, old) : before.annotations.all && false;
      const is = current ? isOn(row, current) : after.annotations.all && false;
      const made = `be turned ${is ? "on" : "off"}`;
      if (was === undefined || is === undefined || was === is || ![made, "change"].includes(row.cannot)) continue;
      report(current?.value ?? after.annotations.field, `the mode of ${quote(key)} cannot ${made} after creation`, {
        ...detailsOf(after, row, row.doubt ?? ifStale(before)),
        fix: "Restore the annotation as it was, or create a new cluster.",
        aspect: key,
      });
    }
  },
});

/** Only Google's keys are read, so that an unknown value of the user's own is not missed. */
function entriesOf({ annotations: { items } }: Model): MapEntry[] {
  return items.flatMap(({ peek }) => (peek && OWN_PREFIX.test(peek.key.peek ?? "") ? peek : []));
}

function rowOf({ platform }: Model, key = ""): Annotation | undefined {
  return Object.hasOwn(annotations[platform], key) ? annotations[platform][key] : undefined;
}

function isOn({ on, off = [] }: Annotation, { value: { known } }: MapEntry): boolean | undefined {
  return known === undefined ? undefined : (on?.includes(known) ?? !off.includes(known));
}

function detailsOf({ dialect }: Model, { source }: Annotation, doubt: Details["doubtful"]): Details {
  return { link: source, doubtful: doubt || (!dialect.isOwnFormat && "the guide speaks only of cluster files") };
}

function checkModes(model: Model, cluster: Cluster, report: Report): void {
  for (const entry of entriesOf(model)) {
    const [{ key }, row] = [entry, rowOf(model, entry.key.peek)];
    if (!row || !isOn(row, entry)) continue;
    if ((row.isOfPool === true) !== (model.kind === "pool")) continue;
    const version = row.versions && cluster.version.known;
    if (row.versions && version && !rangeOf(row.versions).includes(version)) {
      const fault = `annotation ${key} works in ${row.versions}, and the cluster is on ${version}`;
      report(key, fault, { ...detailsOf(model, row, row.doubt), fix: "Remove it, or use one of those releases." });
      continue;
    }
    for (const { when, fault, fix, doubt } of row.limits ?? [])
      if (holds(when, new ModelFacts(model, { cluster })))
        report(key, fault, { ...detailsOf(model, row, doubt), fix, aspect: fault });
  }
}

/** The server adds many keys that no page lists, so only a near miss of the name after the slash is reported. */
function checkSpelling({ platform, resource }: Model, { key }: MapEntry, report: Report): void {
  const nameOf = (one: string): string => one.slice(one.indexOf("/") + 1);
  const keys = Object.keys(annotations[platform]);
  const name = resource.isState ? undefined : nearest(nameOf(key.peek ?? ""), keys.map(nameOf), 2);
  const meant = nearest(
    key.peek ?? "",
    keys.filter((one) => nameOf(one) === name),
    Infinity,
  );
  if (meant)
    report(key, `${key} is no annotation of Google's; did you mean ${quote(meant)}?`, {
      fix: "Correct it, since a misspelt one is ignored.",
      doubtful: "Google may have added it",
    });
}
