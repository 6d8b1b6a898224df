import { cidrSchema, versionRangeSchema } from "./rule/options";

export { z } from "zod";

export { ruleById, rules } from "../policies";

export { check, upgradeRoutes, type CheckOptions } from "./api/check";
export { checkFiles } from "./api/check-files";
export type { CheckFilesOptions } from "./api/options";
export type { ReportData } from "./api/report-data";
export type { Routes } from "./upgrade/route";
export type { Step } from "./upgrade/steps";
export type { Config, Profile } from "./config/config";
export type { Waiver } from "./config/waivers";
export type { Edit, Finding, Location, Related } from "./rule/finding";
export type { CandidateEdit } from "./rule/candidate-edit";
export { defineRule, withDefaults } from "./rule/rule";
export type {
  Basis,
  Clash,
  Context,
  Family,
  Level,
  Measure,
  Report,
  Rule,
  RuleDefinition,
  Severity,
} from "./rule/rule";
export type { CheckResult } from "./engine/batch";

export type { Address } from "./model/address";
export type { Block } from "./model/block";
export type { Cluster } from "./model/cluster";
export { controlPlaneSize, isAdvanced } from "./model/cluster-facts";
export type { Dialect } from "./model/dialect";
export type { Field } from "./model/field";
export type { List } from "./model/list";
export { label } from "./model/naming";
export { largestSize, smallestSize, startingSize, type NodePool } from "./model/node-pool";
export { previousOf, type Model } from "./model/read";
export { fateOf, isNew, sensitive, UNKNOWN, type Fate, type Resource } from "./model/resource";

export type { Input } from "./inputs/input";
export { readInput } from "./inputs/read-input";
export { InputError } from "./io/input-error";
export { renderReport, type Format } from "./report/formats";
export type { ReportOptions } from "./api/report";

export { cidr, IpRange, parseCidr, parseIp, parseSpan } from "./net/ip-range";
export { parseVersion, Version } from "./google/version";
export { parseVersionRange, VersionRange } from "./google/version-range";

export const cidrOption = cidrSchema();
export const versionRangeOption = versionRangeSchema();
