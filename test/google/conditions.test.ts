import { expect, it } from "vitest";
import cases from "./condition-cases.json";
import { allConditions, fires, type Changes, type Format, type Kind } from "./conditions";

/** The condition holds of a sample site with `fires`, and still with each of `still`, but with none of `not`. */
interface Case {
  readonly on: `${Format} ${Kind}`;
  readonly fires: Changes;
  readonly still?: readonly Changes[];
  readonly not: readonly Changes[];
}

const conditions = allConditions();

it("every condition has its cases, and every case its condition", () => {
  expect(Object.keys(cases).sort()).toEqual([...conditions.keys()].sort());
});

it.each(Object.entries(cases as Record<string, Case>))("%s", (name, { on, fires: changes, still = [], not }) => {
  const [format, kind] = on.split(" ") as [Format, Kind];
  const holdsWith = (more: Changes) => fires(conditions.get(name)!, format, kind, { ...changes, ...more });
  expect([{}, ...still].filter((more) => !holdsWith(more))).toEqual([]);
  expect(not.filter(holdsWith)).toEqual([]);
  expect(not.length).toBeGreaterThan(0);
});
