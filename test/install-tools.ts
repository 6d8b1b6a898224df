import { findTool } from "../scripts/tools";

/** Runs once, before the test files, so that no two of them install at the same time. */
export function setup() {
  findTool("pulumi");
}
