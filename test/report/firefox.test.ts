import { pathToFileURL } from "node:url";
import { firefox as launcher } from "playwright-core";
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
    // This channel drives an ordinary Firefox, through WebDriver BiDi.
    const browser = await launcher.launch({ channel: "moz-firefox", executablePath: firefox });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(pathToFileURL(path("report.html")).href);
    const shown = () => page.locator(".site:not([hidden]) h3").allTextContents();
    expect([await page.textContent("h1"), await shown()]).toEqual(["Blocked by 2 findings.", ["east", "west"]]);
    await page.fill("[name=text]", "west");
    await page.reload();
    expect(await shown()).toEqual(["west"]);
  });
});
