import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium as launcher, type Browser, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { renderHtml } from "../../lib/report/html";
import { placeOf, type Report } from "../../lib/report/report";
import { CONTROL_PLANE_VIP, OVERLAP, secret, SERVICE_RANGE, VALID } from "../cli/documents";
import { chromium, describeWithChromium } from "../tools";
import { MARKUP, mixedReport, reportHolding, reportOf } from "./reports";

/** The bars of the address plans as they stand on the screen. */
function barsOn(page: Page) {
  return page.locator("rect.bar").evaluateAll((bars) =>
    bars.map((bar) => {
      const { x, y, width, height } = bar.getBoundingClientRect();
      return {
        title: bar.textContent ?? "",
        left: x,
        right: x + width,
        width,
        marked: getComputedStyle(bar).stroke !== "none",
        onTop: document.elementFromPoint(x + width / 2, y + height / 2) === bar,
      };
    }),
  );
}

type Bar = Awaited<ReturnType<typeof barsOn>>[number];

/** Bars that only touch may share a fraction of a pixel. */
const overlap = (a: Pick<Bar, "left" | "right">, b: Bar) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5;
const nameOf = ({ title }: Bar) => title.replace(/ \(.*/, "");
const pairsThatOverlap = (bars: Bar[]) =>
  bars.flatMap((a, at) => bars.slice(at + 1).flatMap((b) => (overlap(a, b) ? `${nameOf(a)} and ${nameOf(b)}` : [])));

describeWithChromium()("the HTML report in Chromium", () => {
  let browser: Browser;
  let folder: string;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "gkeonprem-html-"));
    const args = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
    browser = await launcher.launch({ executablePath: chromium, args });
  });

  afterAll(async () => {
    await browser.close();
    rmSync(folder, { recursive: true, force: true });
  });

  /** Opens it without its content security policy, which would hide a fault in the escaping. */
  async function open(report: Report) {
    const file = join(folder, "report.html");
    writeFileSync(file, renderHtml(report));
    const page = await browser.newPage({ viewport: { width: 1200, height: 2000 }, bypassCSP: true, offline: true });
    onTestFinished(() => page.close());
    const [url, events] = [pathToFileURL(file).href, [] as string[]];
    page.on("request", (request) => request.url() === url || events.push(`request for ${request.url()}`));
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    await page.goto(url);
    return { page, events };
  }

  const vocabularyOf = (page: Page) =>
    page.locator("*").evaluateAll((all) => all.flatMap((one) => [one.localName, ...one.getAttributeNames()]));

  it("makes no request, holds no script or link, and forbids both", async () => {
    const { page, events } = await open(mixedReport());
    expect(await page.locator("tr").count()).toBe(3);
    expect(events).toEqual([]);
    expect((await vocabularyOf(page)).filter((word) => /^(script|link|a|src|href|on\w+)$/.test(word))).toEqual([]);
    expect(await page.locator("meta[http-equiv]").getAttribute("content")).toContain("default-src 'none'");
  });

  it.each(Object.entries(MARKUP))("keeps %s as text", async (_, text) => {
    const usual = await vocabularyOf((await open(mixedReport())).page);
    const report = reportHolding(text);
    const { page, events } = await open(report);
    expect(events).toEqual([]);
    expect(await page.title()).toBe("gkeonprem-policy report");
    expect((await vocabularyOf(page)).filter((word) => !usual.includes(word))).toEqual([]);
    const shown = await page.locator("body").textContent();
    for (const finding of report.findings)
      for (const part of [placeOf(finding), finding.path, finding.message]) expect(shown).toContain(part);
  });

  it("draws each site of a valid fleet, and marks nothing", async () => {
    const { page } = await open(reportOf(VALID));
    const bars = await barsOn(page);
    expect(await page.locator(".site h3").allTextContents()).toEqual(["Site vsphere-admin", "Site metal-admin"]);
    expect(bars.map(nameOf)).toEqual(
      expect.arrayContaining([
        "pod range 192.168.0.0/16",
        "service range 10.96.0.0/20",
        "node 10.30.2.21",
        "control plane VIP 10.20.1.10",
        "ingress VIP 10.20.2.100",
        "address pool 10.20.2.100-10.20.2.119",
      ]),
    );
    expect(bars.filter(({ marked }) => marked)).toEqual([]);
    expect(await page.locator(".overlap").count()).toBe(0);
  });

  it("overlaps two bars exactly when their addresses overlap, and marks only the conflict", async () => {
    const { page } = await open(reportOf(OVERLAP));
    const bars = await barsOn(page);
    expect(pairsThatOverlap(bars)).toEqual([
      "pod range 192.168.0.0/16 and service range 192.168.240.0/24",
      "ingress VIP 10.20.2.100 and address pool 10.20.2.100-10.20.2.119",
    ]);
    const marked = bars.filter(({ marked }) => marked);
    expect(marked.map(nameOf)).toEqual(["pod range 192.168.0.0/16", "service range 192.168.240.0/24"]);
    const bands = await page
      .locator(".overlap")
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    expect(bands).toHaveLength(1);
    expect(bars.filter((bar) => overlap(bands[0], bar))).toEqual(marked);
  });

  it("draws no band over another cluster that rightly has the same range", async () => {
    const { page } = await open(reportOf({ vmwareAdminCluster: {}, ...OVERLAP }));
    const [band, adminPods] = await Promise.all(
      [".overlap", ".pod-range"].map((one) => page.locator(one).first().boundingBox()),
    );
    expect(adminPods!.y + adminPods!.height).toBeLessThan(band!.y);
  });

  it("marks a VIP that two clusters hold, and puts their site first", async () => {
    const { page } = await open(reportOf({ ...VALID, bareMetalCluster: { [CONTROL_PLANE_VIP]: "10.30.1.10" } }));
    expect(pairsThatOverlap((await barsOn(page)).filter(({ marked }) => marked))).toEqual([
      "control plane VIP 10.30.1.10 and control plane VIP 10.30.1.10",
    ]);
    expect(await page.locator(".site h3").first().textContent()).toBe("Site metal-admin 2 entries in conflict");
  });

  it.each([
    ["beside", "10.30.2.21", false],
    ["inside", "192.168.77.7", true],
  ])("shows a /32 %s a /16", async (_, nodeIp, marked) => {
    const pool = { "nodePoolConfig.nodeConfigs.0.nodeIp": nodeIp };
    const bars = await barsOn((await open(reportOf({ bareMetalCluster: {}, bareMetalNodePool: pool }))).page);
    const [node, range] = [`node ${nodeIp}`, "pod range 192.168.0.0/16"].map((name) =>
      bars.find((bar) => nameOf(bar) === name),
    ) as [Bar, Bar];
    expect(node).toMatchObject({ marked, onTop: true });
    expect(node.width).toBeGreaterThanOrEqual(3);
    expect(node.width).toBeLessThan(range.width);
    expect(overlap(node, range)).toBe(marked);
  });

  it("keeps a VIP apart from the next address in a site of hundreds of nodes", async () => {
    const nodeConfigs = Array.from({ length: 400 }, (_, at) => ({ nodeIp: `10.30.${3 + (at >> 7)}.${at % 128}` }));
    const pool = { "nodePoolConfig.nodeConfigs": nodeConfigs };
    const bars = await barsOn((await open(reportOf({ bareMetalCluster: {}, bareMetalNodePool: pool }))).page);
    expect(bars.length).toBeGreaterThan(400);
    expect(pairsThatOverlap(bars)).toEqual(["ingress VIP 10.30.2.100 and address pool 10.30.2.100-10.30.2.119"]);
    expect(Math.min(...bars.map(({ width }) => width))).toBeGreaterThanOrEqual(2.9);
  });

  it("draws IPv6 ranges beside IPv4 ones", async () => {
    const ranges = {
      podAddressCidrBlocks: ["192.168.0.0/16", "fd00:1::/64"],
      serviceAddressCidrBlocks: ["10.96.0.0/20", "fd00:1::/116"],
    };
    const { page } = await open(reportOf({ bareMetalAdminCluster: { "networkConfig.islandModeCidr": ranges } }));
    expect(pairsThatOverlap(await barsOn(page))).toEqual(["pod range fd00:1::/64 and service range fd00:1::/116"]);
  });

  it("draws no bar for a sensitive range, whose place would give it away", async () => {
    const { page } = await open(reportOf({ vmwareCluster: { [SERVICE_RANGE]: secret("192.168.240.0/24") } }));
    const names = (await barsOn(page)).map(nameOf);
    expect(names).toContain("pod range 192.168.0.0/16");
    expect(names.filter((name) => name.startsWith("service"))).toEqual([]);
  });
});
