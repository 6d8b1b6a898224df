import type { Block } from "../../lib/model/block";
import type { Cluster } from "../../lib/model/cluster";
import type { Companion } from "../../lib/model/companion";
import type { Field } from "../../lib/model/field";
import type { Model } from "../../lib/model/read";
import type { Details, Report } from "../../lib/rule/rule";

/** Reports the second of two fields that must agree. */
export function checkAgree(first: Field<string>, second: Field<string>, report: Report, details: Details): void {
  // One placeholder stands for one value, whatever that will be.
  if (first.gap && first.written === second.written) return;
  if (second.known !== undefined && first.known !== undefined && first.known !== second.known)
    report(second, `${second} is not ${first} of ${first.path}`, { ...details, related: [first] });
}

/** Gives the `spec` of a bmctl object, as far as the model has no field for it. It is lacking in any other input. */
export function bmctlSpec({ native, platform }: Model): Block {
  return native.when(platform === "bare-metal").block("spec");
}

/** Does the same for a gkectl file. */
export function gkectlFields({ native, platform }: Model): Block {
  return native.when(platform === "vmware");
}

/** Gives a gkectl cluster's `adminMaster` or `masterNode`. */
export function masterOf(cluster: Cluster): Block {
  return gkectlFields(cluster).block(cluster.kind === "admin" ? "adminMaster" : "masterNode");
}

/** Older files are read, but what they lack or hold besides was not always refused. */
export function isCurrent({ version }: Model): boolean {
  return version.known?.atLeast("1.28") === true;
}

export function companionsOfKind({ companions }: Cluster, kind: string): Companion[] {
  return companions.known.filter((one) => one.kind === kind && one.isForPods);
}

/** Tells whether all that stands beside a bmctl cluster is in sight, as it is not in a listing or a program. */
export function showsCompanions({ companions, resource }: Cluster): boolean {
  return companions.field.state !== "lacking" && !resource.isState && !resource.declaredAs;
}

/** bmctl takes one file with everything in it. A Cluster object by itself is applied, and so may be the rest. */
export function ifNotWhole({ native }: Cluster): string | false {
  return native.flag("standsAlone").peek === true && "the file holds only the Cluster, so the rest may be elsewhere";
}
