import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { onPath, ROOT } from "../../scripts/tools";
import { command } from "./commands";
import { sideBySide, type Work } from "./measure";
import { planOf } from "./plan";

/** Times a report in a fresh Chromium, from asking for the file to the first frame after it has loaded. */
export async function measureHtml(folder: string) {
  const executablePath = onPath("chromium") ?? onPath("chromium-browser") ?? onPath("google-chrome");
  assert(executablePath, "Install Chromium to run this benchmark.");
  const opening = async (sites: number): Promise<Work> => {
    const [plan, file] = [join(folder, `sites-${sites}.json`), join(folder, `sites-${sites}.html`)];
    writeFileSync(plan, planOf(sites));
    const args = [join(ROOT, "dist/lib/cli/main.js"), "check", "--format", "html", plan];
    await command(process.execPath, args, (output) => writeFileSync(file, output))();
    return async () => {
      const browser = await chromium.launch({ executablePath });
      try {
        const page = await browser.newPage({ offline: true });
        const start = performance.now();
        await page.goto(pathToFileURL(file).href);
        await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
        const seconds = (performance.now() - start) / 1000;
        assert.equal(await page.locator(".site").count(), sites);
        assert(await page.locator(".finding[data-rule=cidr-overlap]").isVisible(), "the planted fault is not shown");
        return seconds;
      } finally {
        await browser.close();
      }
    };
  };
  return sideBySide(7, { large: await opening(1000), small: await opening(2) });
}
