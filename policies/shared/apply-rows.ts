import { fieldsBehind, holds, ModelFacts } from "../../lib/changes/facts";
import { ALWAYS } from "../../lib/google/condition";
import { apiDefaultOf, type FieldNode } from "../../lib/google/field-table";
import type { Gate } from "../../lib/google/fields/row";
import { rangeOf } from "../../lib/google/version-range";
import type { Cluster } from "../../lib/model/cluster";
import type { Field } from "../../lib/model/field";
import { label } from "../../lib/model/naming";
import { fieldIn, partsAt } from "../../lib/model/parts";
import type { Model } from "../../lib/model/read";
import { tableOf } from "../../lib/model/resource-types";
import type { Details, Report } from "../../lib/rule/rule";
import { getOrCreate } from "../../lib/util/objects";
import { byDefault } from "./phrases";
import { faultOfValue, inApi, sortedFields, typeOf } from "./sorted-fields";

/** Reports the values that are outside the words, bounds or form of the rows that name this rule. */
export function checkValues(model: Model, rule: string | undefined, report: Report): void {
  for (const written of sortedFields(model).suspect) {
    const [{ node, raw }, type] = [written, typeOf(written)];
    const field = node?.row?.rule === rule && !node?.row?.checkedByHand ? inApi(model, written) : undefined;
    field?.need();
    if (!field || typeof raw === "symbol") continue;
    const words = Object.keys(type.words ?? {});
    const meant = words.find((word) => word.toLowerCase() === String(raw).toLowerCase());
    // Google's pages spell the load balancer's kind in several ways.
    if (meant && node?.path === "loadBalancer.kind") {
      report(field, `${field} is spelt ${meant}`, {
        fix: `Use ${meant}.`,
        doubtful: "Google's own pages vary in case",
      });
    } else {
      const fix = words.length > 0 ? `Use ${meant ?? words.slice(0, 6).join(" or ")}.` : undefined;
      report(field, `${type.isWithheld ? "the value" : field} ${faultOfValue(type, raw)}`, {
        fix,
        doubtful: node?.row?.doubt,
      });
    }
  }
}

export function checkRequired(model: Model, report: Report): void {
  for (const missing of model.dialect.isListed ? [] : sortedFields(model).missing) {
    const required = model.dialect.isOwnFormat ? missing.node?.row?.required : missing.node?.row?.apiRequired;
    const { when = ALWAYS, doubt, certainWhen } = typeof required === "object" ? required : {};
    const it = new ModelFacts(model, { within: missing });
    const causes = fieldsBehind(when, it);
    const field = causes && inApi(model, missing, false);
    const cause = causes?.findLast(({ setBy, keys }) => setBy === "user" && !keys.includes("companions"));
    if (field)
      report(field, `this field is required${cause ? ` with ${cause.path}` : ""}`, {
        doubtful: !holds(certainWhen, it) && doubt,
      });
  }
}

/** Reports a field that its release lacks, or that another setting excludes. With a pool's cluster, it reports only what needs that. */
export function checkLimits(model: Model, cluster: Cluster | undefined, report: Report): void {
  for (const written of sortedFields(model).limited) {
    const [{ raw }, row] = [written, written.node?.row];
    if (!row || raw === (model.dialect.isOwnFormat ? row.default : apiDefaultOf(row))) continue;
    // An unknown value is worth a mention only where it could block.
    if (typeof raw === "symbol" && !row.versions && row.limits?.every(({ doubt }) => doubt)) continue;
    const tell = (message: string, details?: Details): void => {
      const field = inApi(model, written) ?? written;
      if (field.gap) field.need();
      else report(field, message, details);
    };
    const hasVersion = row.versions && (model.kind !== "pool" || cluster);
    const version = hasVersion ? (model.version.known ?? cluster?.version.known) : undefined;
    if (row.versions && version && !rangeOf(row.versions).includes(version)) {
      const since = /^>=(\d+\.\d+)\.0$/.exec(row.versions)?.[1];
      tell(`this setting exists ${since ? `from ${since}` : `in ${row.versions}`}, and the cluster is on ${version}`);
      continue;
    }
    const [alone, beside] = [new ModelFacts(model), cluster && new ModelFacts(model, { cluster })];
    const limit = row.limits?.find(({ when }) =>
      beside ? holds(when, beside) && !holds(when, alone) : holds(when, alone),
    );
    if (limit)
      tell(limit.fault, {
        fix: limit.fix ?? "Remove it, or change the other setting.",
        doubtful: limit.doubt,
        aspect: "limit",
      });
  }
}

const gatesByRule = new Map<string, (readonly [FieldNode, Gate])[]>();

/**
 * Reports the values that the release refuses by this rule's gates, and gives their fields. A pool without a version runs
 * on that of its cluster.
 */
export function checkGates(model: Model, rule: Gate["rule"], report: Report, cluster?: Cluster): Field<unknown>[] {
  const gates = getOrCreate(gatesByRule, `${model.platform} ${model.kind} ${rule}`, () =>
    [...tableOf(model).api.byPath.values()].flatMap((node) =>
      (node.row?.gates ?? []).flatMap((gate) => (gate.rule === rule ? [[node, gate] as const] : [])),
    ),
  );
  const owner = cluster && model.version.state === "absent" ? cluster : model;
  const it = new ModelFacts(model, { cluster });
  const fields = new Map<string, Field<unknown> | undefined>();
  return gates.flatMap(([{ path }, { value, when, fault, fix, doubt, doubtInFiles, successor, isOfRelease }]) => {
    if (cluster && isOfRelease && owner !== cluster) return [];
    const field = getOrCreate(fields, path, () => gatedField(model, path));
    const hasValue = (): boolean => (value === undefined ? field?.known !== undefined : field?.known === value);
    // An unreadable value counts as unchecked only where it would decide.
    if (!field || (!field.gap && !hasValue()) || !holds(when, it) || !hasValue()) return [];
    const version = owner.version.known;
    const words: Record<string, string> = {
      value: String(field),
      default: byDefault(field),
      version: `${version}${owner !== model && isOfRelease ? `, the version of ${label(owner)}` : ""}`,
      cluster: label(cluster ?? model),
      opposite: String(field.spell(!value)),
      successor: String(field.spell(successor?.value)),
    };
    const filledIn = (text: string): string => text.replace(/\{(\w+)\}/g, (_, word: string) => words[word] ?? "");
    report(field, filledIn(fault), {
      fix: fix && filledIn(fix),
      related: isOfRelease ? [owner.version] : [],
      doubtful: model.dialect.isOwnFormat && (doubtInFiles ?? (field.defaulted && doubt)),
      edits: successor && holds(successor.when ?? ALWAYS, it) ? [{ field, value: successor.value }] : undefined,
    });
    return field;
  });
}

/** A load balancer's block stands for its mode, which the block's own switch may turn off. */
function gatedField(model: Model, path: string): Field<unknown> | undefined {
  if (model.kind !== "pool" && /^loadBalancer\.\w+Config$/.test(path))
    return model.loadBalancer.modes.entries.find(({ node }) => node?.path === path);
  const [part] = partsAt(model, path);
  return part && fieldIn(part);
}
