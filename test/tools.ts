import { describe } from "vitest";
import { findTool, onPath } from "../scripts/tools";

/** A suite that needs a program. Without it the suite is skipped with a line that says so, or under CI fails. */
export function describeIf(found: boolean, install: string) {
  if (found) return describe;
  const reason = `Install ${install} to run these tests.`;
  if (process.env.CI === "true") throw new Error(reason);
  process.stderr.write(`Skipped: ${reason}\n`);
  return describe.skip;
}

export const describeWithPulumi = () => describeIf(findTool("pulumi") !== undefined, "the Pulumi CLI, or micromamba,");

export const chromium = onPath("chromium") ?? onPath("chromium-browser") ?? onPath("google-chrome");
export const describeWithChromium = () => describeIf(chromium !== undefined, "Chromium");
export const describeWithPdftotext = () => describeIf(onPath("pdftotext") !== undefined, "pdftotext, of Poppler,");

export const firefox = onPath("firefox-esr") ?? onPath("firefox");
export const describeWithFirefox = () => describeIf(firefox !== undefined, "Firefox");
