import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { expect, it, onTestFinished } from "vitest";
import { bmctlFile } from "../cli/cluster-files";
import { folderWith } from "../cli/command";
import { describeWithFirefox, firefox } from "../tools";

describeWithFirefox()("the HTML report in Firefox", () => {
  it("filters, and keeps the filter through a reload", async () => {
    const { run, path } = folderWith(
      Object.fromEntries(["east", "west"].map((name) => [`${name}.yaml`, bmctlFile({ name, pods: "10.96.0.0/16" })])),
    );
    await run("check . --format html=report.html");
    // Playwright needs its own build of Firefox, and Puppeteer drives an ordinary one.
    const browser = await launch({ browser: "firefox", executablePath: firefox });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(pathToFileURL(path("report.html")).href);
    const textsOf = (selector: string) => page.$$eval(selector, (all) => all.map((one) => one.textContent));
    const SHOWN = ".site:not([hidden]) h3";
    expect([await textsOf("h1"), await textsOf(SHOWN)]).toEqual([
      ["Blocked by 2 findings, of 1 cause."],
      ["east", "west"],
    ]);
    await page.type("[name=text]", "west");
    await page.reload();
    expect(await textsOf(SHOWN)).toEqual(["west"]);
  });
});
