import { UNKNOWN } from "../model/resource";

export { sensitive } from "../model/resource";
export { exampleCases, testRule } from "./cases";
export type { Cases, DefineTest, Expected, InvalidCase, ValidCase } from "./cases";
export { runRule, TEST_CLOCK, type Input, type Outcome, type PlainResource } from "./run";
export { samples } from "./samples";
export { resourcesOf, sample } from "./scenario";

/** Put it anywhere in props for a value that is known only after apply. */
export const unknown: typeof UNKNOWN = UNKNOWN;
