import { apiDefaultOf } from "../../lib/google/field-table";
import { rangeOf } from "../../lib/google/version-range";
import type { Cluster } from "../../lib/model/cluster";
import type { Model } from "../../lib/model/read";
import type { Details, Report } from "../../lib/rule/rule";
import { holds, needsCluster, scopeOf, witnessesOf } from "./conditions";
import { faultOfValue, fieldAt, surveyOf } from "./survey";
import { holderOf, isClusterFile } from "./table-fields";

/** Reports the values that are outside the words, bounds or form of the rows that name this rule. */
export function checkValues(model: Model, rule: string | undefined, report: Report): void {
  for (const spot of surveyOf(model).suspect) {
    const { node, type, raw } = spot;
    const field = node.row?.rule === rule && !node.row?.checkedByHand ? fieldAt(model, spot) : undefined;
    field?.need();
    if (!field || typeof raw === "symbol") continue;
    const words = Object.keys(type.words ?? {});
    const meant = words.find((word) => word.toLowerCase() === String(raw).toLowerCase());
    // Google's pages spell the load balancer's kind in several ways.
    if (meant && node.path === "loadBalancer.kind") {
      report(field, `${field} is spelt ${meant}`, {
        fix: `Use ${meant}.`,
        doubtful: "Google's own pages vary in case",
      });
    } else {
      const fix = words.length > 0 ? `Use ${meant ?? words.slice(0, 6).join(" or ")}.` : undefined;
      report(field, `${type.isWithheld ? "the value" : field} ${faultOfValue(type, raw)}`, {
        fix,
        doubtful: node.row?.doubt,
      });
    }
  }
}

export function checkRequired(model: Model, report: Report): void {
  for (const spot of model.dialect.isListed ? [] : surveyOf(model).missing) {
    const required = isClusterFile(model) ? spot.node.row?.required : spot.node.row?.apiRequired;
    const { when = {}, doubt, certainWhen } = typeof required === "object" ? required : {};
    const causes = witnessesOf(when, { ...scopeOf(model), block: holderOf(spot.top, spot.keys)[0] });
    const field = causes && fieldAt(model, spot, false);
    const cause = causes?.findLast(
      ({ state, defaulted, keys }) => state === "known" && !defaulted && !keys.includes("companions"),
    );
    if (field)
      report(field, `this field is required${cause ? ` with ${cause.path}` : ""}`, {
        doubtful: !(certainWhen && holds(certainWhen, scopeOf(model))) && doubt,
      });
  }
}

/** Reports a field that its release lacks, or that another setting excludes. A pool needs its cluster for most. */
export function checkLimits(model: Model, cluster: Cluster | undefined, report: Report): void {
  const scope = scopeOf(model, cluster);
  const isForThisCall = (needed: boolean): boolean => model.kind !== "pool" || needed === (cluster !== undefined);
  for (const spot of surveyOf(model).limited) {
    const { row } = spot.node;
    if (!row || spot.raw === (isClusterFile(model) ? row.default : apiDefaultOf(row))) continue;
    // An unknown value is worth a mention only where it could block.
    if (typeof spot.raw === "symbol" && !row.versions && row.limits?.every(({ doubt }) => doubt)) continue;
    const tell = (message: string, details?: Details): void => {
      const field = fieldAt(model, spot) ?? fieldAt(model, { ...spot, node: { ...spot.node, apiPaths: [] } });
      if (field?.gap) field.need();
      else if (field) report(field, message, details);
    };
    const version =
      row.versions && isForThisCall(true) ? (model.version.known ?? scope.cluster?.version.known) : undefined;
    if (row.versions && version && !rangeOf(row.versions).includes(version)) {
      const since = /^>=(\d+\.\d+)\.0$/.exec(row.versions)?.[1];
      tell(`this setting exists ${since ? `from ${since}` : `in ${row.versions}`}, and the cluster is on ${version}`);
      continue;
    }
    const limit = row.limits?.find(({ when }) => isForThisCall(needsCluster(when)) && holds(when, scope));
    if (limit)
      tell(limit.fault, { fix: "Remove it, or change the other setting.", doubtful: limit.doubt, aspect: "limit" });
  }
}
