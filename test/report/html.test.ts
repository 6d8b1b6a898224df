import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium as launcher, type Browser, type BrowserContextOptions, type Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { check, type CheckOptions } from "../../lib/api/check";
import { reportOf, type Report, type ReportOptions } from "../../lib/api/report";
import { readInput } from "../../lib/inputs/read-input";
import { inventoryOf } from "../../lib/inventory/write";
import type { Resource } from "../../lib/model/resource";
import { renderHtml } from "../../lib/report/html";
import type { Scenario } from "../../lib/rule/example";
import { resourcesOf, TEST_CLOCK, unknown } from "../../lib/testing";
import { rules } from "../../policies";
import { planOf as planOfSites } from "../benchmarks/plan";
import { bmctlFile } from "../cli/cluster-files";
import { NO_REPAIR, OVERLAP, planOf, secret, SERVICE_RANGE, VALID } from "../cli/documents";
import { chromium, describeWithChromium, describeWithPdftotext } from "../tools";
import { MARKUP, mixedReport, reportHolding } from "./reports";

type Options = CheckOptions & ReportOptions;

const now = new Date(TEST_CLOCK);
const reportOn = (resources: readonly Resource[], options: Options = {}) =>
  reportOf(check(rules, resources, { now, ...options }), options);
const reportFor = (scenario: Scenario, options?: Options) => reportOn(resourcesOf(scenario), options);
const read = (json: string, file: string) => readInput(Buffer.from(json)).resources.map((one) => ({ ...one, file }));
const planned = (scenario: Scenario, file: string) => read(JSON.stringify(planOf(scenario)), file);

const NODE = "nodePoolConfig.nodeConfigs.0.nodeIp";
/** A worker has the address of the admin cluster's VIP, and a cluster has an advisory. */
const CONFLICT = { ...VALID, bareMetalNodePool: { [NODE]: "10.30.1.10" }, ...NO_REPAIR };
const WAIVER = { resource: "*", reason: "It moves next week.", owner: "network team", expires: "2999-01-31" };
const WAIVED = { config: { "address-conflict": { waivers: [WAIVER] } } };

const LONG_RANGES = ["fd00:1111:2222:3333:4444:5555:6666:0/112", "10.130.102.100-10.130.102.119"];
const LONG_MODULE = `module.${"a_very_long_module_name_".repeat(6)}end`;
function longReport() {
  const bareMetalCluster = {
    "networkConfig.islandModeCidr.podAddressCidrBlocks": ["192.168.0.0/16", LONG_RANGES[0]],
    "loadBalancer.metalLbConfig.addressPools.0.addresses": [LONG_RANGES[1]],
  };
  const resources = planned({ ...CONFLICT, bareMetalCluster }, "plan.json");
  return reportOn(
    resources.map((one) => ({ ...one, id: `${LONG_MODULE}.${one.id}` })),
    WAIVED,
  );
}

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

  /** Fails the test if the page makes a request, breaks its own policy or throws. */
  async function open(report: Report, options: BrowserContextOptions = {}) {
    const file = join(folder, "report.html");
    writeFileSync(file, renderHtml(report));
    const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, offline: true, ...options });
    const [url, events] = [pathToFileURL(file).href, [] as string[]];
    page.on("request", (request) => request.url().startsWith(url) || events.push(`request for ${request.url()}`));
    page.on("console", (message) => events.push(message.text()));
    page.on("pageerror", (error) => events.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(events).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  const textsOf = async (page: Page, selector: string) =>
    (await page.locator(`${selector}:visible`).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
  const vocabularyOf = (page: Page) =>
    page.locator("*").evaluateAll((all) => all.flatMap((one) => [one.localName, ...one.getAttributeNames()]));
  const lane = (page: Page, name: string) => page.locator(".lane", { hasText: new RegExp(`^${name}`) });

  it("opens with the verdict and the blocking finding, with scripts off too", async () => {
    const page = await open(reportFor(CONFLICT), { javaScriptEnabled: false });
    expect(await textsOf(page, "h1")).toEqual(["Blocked by 1 finding."]);
    expect(await textsOf(page, ".finding h3")).toEqual(["mandatory address-conflict", "advisory auto-repair"]);
    const { y, height } = (await page.locator(".finding").first().boundingBox())!;
    expect(y + height).toBeLessThan(800);
    expect(await page.locator("form").isVisible()).toBe(false);
    expect(await page.locator("meta[http-equiv]").getAttribute("content")).toMatch(/^default-src 'none'(?!.*unsafe)/);
  });

  it.each<[string, Scenario, Options, string, string[]]>([
    ["Blocked by 2 findings.", CONFLICT, { failOn: "advisory" }, "mandatory", ["Mandatory 1", "Advisory 1"]],
    [
      "Not blocked, since --fail-on is never.",
      CONFLICT,
      { failOn: "never" },
      "advisory",
      ["Mandatory 1", "Advisory 1"],
    ],
    ["Passed.", CONFLICT, WAIVED, "passed", ["Advisory 1", "Waived 1"]],
    ["Not fully checked.", VALID, { failure: "The plan is partial." }, "advisory", []],
    ["Nothing was checked.", VALID, { config: { all: "disabled" } }, "advisory", []],
  ])("says: %s", async (headline, scenario, options, tone, groups) => {
    const page = await open(reportFor(scenario, options));
    expect(await textsOf(page, `header.${tone} h1`)).toEqual([headline]);
    expect(await textsOf(page, "#findings h2")).toEqual(groups);
  });

  it("gives the line to edit", async () => {
    const report = reportFor(OVERLAP);
    const location = { file: "main.tf", line: 12, column: 5 };
    const findings = report.findings.map((one) => report.behind.amend(one, { location }));
    expect(await textsOf(await open({ ...report, findings }), ".finding .line")).toEqual(["main.tf:12:5"]);
  });

  it("links a finding to its rule's reason and sources, and to both addresses in the plan", async () => {
    const page = await open(reportFor(CONFLICT));
    const targets: string[] = [];
    for (const link of await page.locator(".finding.mandatory a:not(.self)").all()) {
      await link.click();
      targets.push(...(await textsOf(page, ":target")));
    }
    const { why, sources } = rules.find(({ id }) => id === "address-conflict")!;
    expect(targets).toEqual([expect.stringContaining(why), ...Array(2).fill("10.30.1.10 conflict, mandatory")]);
    const links = page.locator("#rule-address-conflict a");
    expect(await links.evaluateAll((all) => all.map((one) => one.getAttribute("href")))).toEqual(sources);
  });

  it("puts each pool under its own cluster, and names it with that", async () => {
    const names = ["east", "west"];
    const page = await open(
      reportFor({
        bareMetalCluster: names.map((name) => ({ name })),
        bareMetalNodePool: names.map((bareMetalCluster) => ({ name: "default", bareMetalCluster })),
      }),
    );
    expect((await textsOf(page, ".holder h4")).map((text) => text.replace(/ \(.*?\)/, ""))).toEqual(
      names.flatMap((name) => [`user cluster "${name}"`, `node pool "default" of cluster "${name}"`]),
    );
  });

  it("marks a waived conflict as waived, in another colour, and lists the waivers", async () => {
    const colourOn = (page: Page) =>
      page
        .locator(".shared")
        .first()
        .evaluate((one) => getComputedStyle(one).stroke);
    const blocked = await colourOn(await open(reportFor(CONFLICT)));
    const old = { resource: "vsphere-apps", reason: "Until the audit.", expires: "2020-01-01" };
    const page = await open(reportFor(CONFLICT, { config: { ...WAIVED.config, "auto-repair": { waivers: [old] } } }));
    expect(await colourOn(page)).not.toBe(blocked);
    expect(await textsOf(page, ".conflict")).toEqual(Array(2).fill("10.30.1.10 conflict, waived"));
    expect(await textsOf(page, "#waivers tbody tr")).toEqual([
      expect.stringMatching(/^expired auto-repair .*vsphere-apps.* Until the audit. — 2020-01-01$/),
      expect.stringMatching(/^in force address-conflict .* It moves next week. network team 2999-01-31$/),
    ]);
  });

  it("shows every address as text, with control plane and workers apart", async () => {
    const ips = Array.from({ length: 40 }, (_, at) => `10.20.2.${21 + at}`);
    const hosts = ips.map((ip, at) => ({ ip, hostname: `worker-${at}` }));
    const page = await open(reportFor({ vmwareCluster: { "networkConfig.staticIpConfig.ipBlocks.0.ips": hosts } }));
    expect(await lane(page, "worker node").locator("code").allInnerTexts()).toEqual(ips);
    expect(await lane(page, "control plane node").locator("code").count()).toBe(3);
    expect(await page.locator(".conflict, .lane i").count()).toBe(0);
  });

  it("marks the shared stretch where both bars lie, in IPv6 too", async () => {
    const ranges = {
      podAddressCidrBlocks: ["192.168.0.0/16", "fd00:1::/64"],
      serviceAddressCidrBlocks: ["10.96.0.0/20", "fd00:1::/116"],
    };
    const page = await open(reportFor({ bareMetalAdminCluster: { "networkConfig.islandModeCidr": ranges } }));
    expect(await textsOf(page, ".conflict code")).toEqual(["fd00:1::/64", "fd00:1::/116"]);
    const spansOf = (selector: string) =>
      page
        .locator(selector)
        .evaluateAll((all) => all.map((one) => ["x", "width"].map((name) => one.getAttribute(name))));
    const [, pods, , services] = await spansOf(".range");
    expect(await spansOf(".shared")).toEqual([services, services]);
    expect(pods[0]).toBe(services[0]);
    expect(pods).not.toEqual(services);
  });

  it("marks nothing on a healthy cluster that has the same Terraform address in another file", async () => {
    const [faulty] = planned(OVERLAP, "faulty.json");
    const [healthy] = planned({ vmwareCluster: { name: "healthy" } }, "healthy.json");
    const config = { all: "disabled", "cidr-overlap": "mandatory" } as const;
    const page = await open(reportOn([faulty, { ...healthy, id: faulty.id }], { config }));
    const marksIn = (file: string) => page.locator(".holder", { hasText: file }).locator(".conflict").count();
    expect(await page.locator(".site .holder").count()).toBe(2);
    expect([await marksIn("faulty.json"), await marksIn("healthy.json")]).toEqual([2, 0]);
  });

  it("marks a sensitive range, and gives away neither its value nor its position", async () => {
    const withSecret = (range: string) => reportFor({ vmwareCluster: { [SERVICE_RANGE]: secret(range) } });
    const [inside, outside] = [await open(withSecret("192.168.240.0/24")), await open(withSecret("10.96.0.0/20"))];
    const drawingOn = async (page: Page) => (await page.locator(".holder").innerHTML()).replace(/ id="\w+"/g, "");
    expect(await lane(inside, "service range").locator("i").innerText()).toBe("sensitive");
    expect(await inside.content()).not.toContain("192.168.240");
    expect(await drawingOn(inside)).toBe(await drawingOn(outside));
  });

  it("marks unknown addresses, unknown lists and the inventory's resources", async () => {
    const inventory = inventoryOf(resourcesOf({ bareMetalAdminCluster: {} }), now);
    const scenario = {
      bareMetalCluster: { "networkConfig.islandModeCidr.podAddressCidrBlocks": unknown },
      bareMetalNodePool: { [NODE]: unknown },
    };
    const page = await open(reportFor(scenario, { config: { fleet: { inventory } } }));
    expect(await textsOf(page, ".lane:has(i)")).toEqual([
      "pod range unknown until apply",
      expect.stringMatching(/^worker node unknown until apply 10\./),
    ]);
    expect(await textsOf(page, ".inventory h4")).toEqual([
      `admin cluster "metal-admin" from the inventory of ${now.toISOString().slice(0, 10)}`,
    ]);
  });

  it("gives the evidence, with each rule's level and options", async () => {
    const report = reportOn(planned(VALID, "plan.json"), { config: { "auto-repair": "disabled" } });
    const page = await open(report);
    await page.getByText(/\d+ of \d+ rules ran/).click();
    const [shown] = await textsOf(page, "#checked");
    const facts = ["passed, under --fail-on mandatory", now.toISOString(), report.version, "1 input plan.json"];
    for (const fact of [...facts, ...report.resources.map(({ id }) => id), "disabled auto-repair", "sites: []"])
      expect(shown).toContain(fact);
    expect(shown).toMatch(/Release data \d{4}-\d\d-\d\d/);
  });

  it("folds 200 sites, and filters by level, rule, site and name", async () => {
    const page = await open(reportOn([...read(planOfSites(200), "sites.json"), ...planned(NO_REPAIR, "one.json")]));
    const shown = async () => [await textsOf(page, ".finding h3 a"), await textsOf(page, ".site h3")];
    const everything = [
      ["cidr-overlap", "auto-repair"],
      ["site-198-admin", "vsphere-admin"],
    ];
    expect(await shown()).toEqual(everything);
    expect(await page.locator("#sites").innerText()).toContain("Sites without findings 199");
    for (const [name, label, findings, sites] of [
      ["level", "advisory (1)", ["auto-repair"], ["vsphere-admin"]],
      ["rule", "cidr-overlap (1)", ["cidr-overlap"], ["site-198-admin"]],
      ["site", "site-7-admin (0)", [], ["site-7-admin"]],
    ] as const) {
      await page.selectOption(`[name=${name}]`, { label });
      expect(await shown()).toEqual([findings, sites]);
      await page.selectOption(`[name=${name}]`, "");
    }
    await page.fill("[name=text]", "SITE-198-apps");
    await page.press("[name=text]", "Enter");
    expect(await shown()).toEqual([["cidr-overlap"], ["site-198-admin"]]);
    expect(await textsOf(page, "output")).toEqual([
      "Showing 1 of 2 findings and 1 of 201 sites, for text SITE-198-apps.",
    ]);
  });

  describe("of a fleet", () => {
    const store = (index: number, pods = "10.96.0.0/16") =>
      read(bmctlFile({ name: `usr${index}`, net: `10.40.${index}`, pods }), `${index}.yaml`);
    const waivers = [
      { resource: "usr5", reason: "It closes." },
      { resource: "usr34", reason: "Until the audit.", expires: "2020-01-01" },
    ];
    const fleet = (indexes = [3, 34, 5]) =>
      reportOn(
        [
          ...indexes.flatMap((index) => store(index)),
          ...planned({ vmwareCluster: { networkConfig: unknown } }, "plan.json"),
        ],
        {
          config: { "cidr-overlap": { waivers }, "auto-repair": "disabled" },
        },
      );
    const sitesOn = (page: Page) => textsOf(page, ".site h3");

    it("says at the top what was checked, and what was not", async () => {
      const page = await open(fleet());
      const [top] = await textsOf(page, "header");
      for (const words of [
        "1 of 7 resources was not fully checked",
        "3.yaml",
        "2026-12-01",
        "auto-repair",
        "1 finding has an expired waiver",
      ])
        expect(top).toContain(words);
      const targets = [];
      for (const link of await page.locator("header p a").all()) {
        await link.click();
        targets.push(...(await textsOf(page, ":target")));
      }
      expect(targets).toEqual(
        ["plan.json", "vsphere-apps", "disabled auto-repair", "Until the audit."].map((words) =>
          expect.stringContaining(words),
        ),
      );
    });

    it.each([
      ["usr3", ["usr3"], 1],
      ["usr", ["usr3", "usr34", "usr5"], 3],
      ["usr34 overlaps", ["usr34"], 1],
      ["usr34 taint", [], 0],
      ["vsphere-admin", [], 0],
      ["vsphere-apps", ["vsphere-admin"], 1],
      ["10.40.34.100-10.40.34.119", ["usr34"], 0],
      ["10.40.4.200-10.40.5.200", ["usr5"], 0],
      ["10.40.34.110", ["usr34"], 0],
      ["10.40.34.0/24", ["usr34"], 0],
      ["10.40.4.0/23", ["usr5"], 0],
      ["10.40.4.0/24", [], 0],
    ])("finds %j", async (text, sites, findings) => {
      const page = await open(fleet());
      await page.fill("[name=text]", text);
      expect([await sitesOn(page), (await textsOf(page, ".finding")).length]).toEqual([sites, findings]);
    });

    it("finds a range that stands only in a message, but not by a part of it", async () => {
      const config = { "address-plan": { plans: [{ resource: "usr3", pods: ["172.24.10.0/24"] }] } };
      const stores = [3, 5].flatMap((index) => store(index, "192.168.0.0/16"));
      const page = await open(reportOn(stores, { config }));
      const found = async (text: string) => {
        await page.fill("[name=text]", text);
        return textsOf(page, ".finding h3");
      };
      expect(await found("172.24.10.0/24")).toEqual(["mandatory address-plan"]);
      expect(await found("72.24.10.0/24")).toEqual([]);
    });

    it("finds one cluster of a shared network by its name, and all by the name of the site", async () => {
      const stores = [10, 2].flatMap((index) => store(index));
      const page = await open(
        reportOn([...stores, ...planned(NO_REPAIR, "plan.json")], { config: { fleet: { sites: [["usr*"]] } } }),
      );
      const found = async (text: string) => {
        await page.fill("[name=text]", text);
        return [await sitesOn(page), (await textsOf(page, ".finding")).length, (await textsOf(page, ".holder")).length];
      };
      expect(await found("usr2")).toEqual([["usr2 and usr10"], 1, 2]);
      expect(await found("usr2 and usr10")).toEqual([["usr2 and usr10"], 2, 4]);
    });

    it.each(["#finding-000000000000", "?site=site-gone"])("says that %s is not in the report", async (link) => {
      const page = await open(fleet());
      await page.goto(page.url() + link);
      expect(await textsOf(page, "output")).toEqual([expect.stringContaining("does not have all that the link")]);
    });

    it("counts each level at the top as its heading does, and filters what was not fully checked", async () => {
      const page = await open(fleet());
      expect((await textsOf(page, "header"))[0]).toContain("2 mandatory, 1 advisory, 1 waived.");
      expect(await textsOf(page, ".gap")).toEqual([
        expect.stringMatching(/be read, and its admin cluster is not in sight$/),
      ]);
      await page.fill("[name=text]", "usr3");
      expect(await textsOf(page, "h2")).not.toContainEqual(expect.stringContaining("Not fully checked"));
    });

    it("keeps its filter through a reload, a link and the way back", async () => {
      const page = await open(fleet());
      await page.selectOption("[name=site]", { label: "usr3 (1)" });
      await page.reload();
      expect(await sitesOn(page)).toEqual(["usr3"]);
      await page.getByText("an expired waiver").click();
      expect(await textsOf(page, "output")).toEqual([expect.stringContaining("The filter was cleared")]);
      expect(await textsOf(page, ":target")).toEqual([expect.stringContaining("usr34")]);
      await page.goBack();
      expect(await sitesOn(page)).toEqual(["usr3"]);
    });

    it("links each finding to itself, by an anchor that the next report has too", async () => {
      const anchorsOf = async (report: Report) =>
        (await open(report))
          .locator(".finding")
          .evaluateAll((all) => all.map((one) => [`#${one.id}`, one.querySelector(".self")!.getAttribute("href")]));
      const report = fleet([3]);
      const own = await anchorsOf(report);
      expect(own).toEqual(report.findings.map(({ fingerprint }) => Array(2).fill(`#finding-${fingerprint}`)));
      expect(await anchorsOf(fleet())).toEqual(expect.arrayContaining(own));
    });

    it("counts what is shown, filters the waivers, names the filter in print, and clears it", async () => {
      const page = await open(fleet());
      await page.fill("[name=text]", "usr5");
      expect(await textsOf(page, "#waivers h2")).toEqual(["Waivers 1"]);
      expect(await textsOf(page, "#findings h2")).toEqual(["Waived 1"]);
      expect(await textsOf(page, ".waiver")).toEqual([expect.stringContaining('standalone cluster "usr5"')]);
      expect(await page.locator(".totals:visible").count()).toBe(0);
      await page.emulateMedia({ media: "print" });
      expect(await textsOf(page, "output")).toEqual([expect.stringContaining("for text usr5")]);
      await page.emulateMedia({ media: "screen" });
      await page.getByText("Clear the filter").click();
      expect(await textsOf(page, "#findings h2")).toEqual(["Mandatory 2", "Advisory 1", "Waived 1"]);
    });

    it("finds a conflict by its pool as the page prints it", async () => {
      const page = await open(reportFor({ ...VALID, bareMetalNodePool: { [NODE]: "10.30.2.105" } }));
      await page.fill("[name=text]", "10.30.2.100-10.30.2.119");
      expect(await textsOf(page, ".finding h3")).toEqual(["mandatory address-pools"]);
    });

    it("finds a phrase whose word is also a name, and an admin cluster apart from its site", async () => {
      const vmwareNodePool = ["unknown", "web"].map((name) => ({ name, "config.imageType": unknown }));
      const page = await open(reportFor({ vmwareAdminCluster: NO_REPAIR.vmwareCluster, ...OVERLAP, vmwareNodePool }));
      const found = async (text: string) => {
        await page.fill("[name=text]", text);
        return textsOf(page, ".finding h3");
      };
      expect(await found("unknown until apply")).toEqual(Array(2).fill("advisory not-checked"));
      expect(await found("vsphere-admin")).toEqual(["advisory auto-repair"]);
    });

    const large = () => fleet(Array.from({ length: 40 }, (_, index) => index + 1));
    const viewOf = (page: Page) =>
      page.evaluate(() => ({
        y: Math.round(scrollY),
        open: [...document.querySelectorAll("details")].map((one) => one.open),
      }));

    it("shows one card for a cause, with its count and places", async () => {
      const page = await open(large());
      expect(await textsOf(page, "#findings .finding.mandatory")).toHaveLength(2);
      expect(await textsOf(page, ".more summary")).toContain("37 more of this cause");
      expect(await textsOf(page, ".more dt")).toContain("In 38 places");
    });

    it("brings the first result into view, and counts the waivers", async () => {
      const page = await open(large());
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      await page.fill("[name=text]", "usr5");
      const { y, height } = (await page.locator(".finding:visible").boundingBox())!;
      const form = (await page.locator("form").boundingBox())!;
      expect([y >= form.y + form.height, y + height <= 800]).toEqual([true, true]);
      expect(await textsOf(page, "output")).toEqual([expect.stringContaining("1 of 41 findings, 1 of 2 waivers")]);
    });

    it("goes back from a filter, and from a link, to the view that was left", async () => {
      const page = await open(large());
      await page.evaluate(() => scrollTo(0, 300));
      const start = await viewOf(page);
      await page.locator("[name=text]").pressSequentially("usr7");
      const filtered = await viewOf(page);
      await page.locator(".finding:visible h3 a").click();
      await page.goBack();
      expect([await viewOf(page), await page.inputValue("[name=text]")]).toEqual([filtered, "usr7"]);
      await page.goBack();
      expect([await viewOf(page), await page.inputValue("[name=text]")]).toEqual([start, ""]);
    });

    it("is as it was once the filter is cleared with the keyboard, with the focus in the search box", async () => {
      const page = await open(large());
      const start = await viewOf(page);
      await page.fill("[name=text]", "usr7");
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      expect(await viewOf(page)).toEqual(start);
      expect(await page.evaluate(() => document.activeElement?.getAttribute("name"))).toBe("text");
    });

    it("sets an expired waiver apart from one in force, and puts it first", async () => {
      const page = await open(fleet());
      const looks = await page
        .locator(".waiver td:first-child")
        .evaluateAll((all) =>
          all.map((one) => [one.textContent, getComputedStyle(one).backgroundColor === "rgba(0, 0, 0, 0)"]),
        );
      expect(looks).toEqual([
        ["expired", false],
        ["in force", true],
      ]);
    });

    it("gives no two sites one name", async () => {
      const nameless = planned({ vmwareCluster: [1, 2].map(() => ({ adminClusterMembership: unknown })) }, "plan.json");
      expect(new Set(await sitesOn(await open(reportOn(nameless)))).size).toBe(2);
    });
  });

  it("cuts nothing off in a window of 375 px", async () => {
    const page = await open(longReport(), { viewport: { width: 375, height: 700 } });
    await page.locator("details").evaluateAll((all) => all.forEach((one) => one.setAttribute("open", "")));
    const outside = await page
      .locator("body *")
      .evaluateAll((all) => all.filter((one) => one.getBoundingClientRect().right > 375).map((one) => one.outerHTML));
    expect(outside).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    expect((await page.locator(".message").first().boundingBox())!.width).toBeGreaterThan(300);
  });

  describeWithPdftotext()("printed on A4", () => {
    it("takes two pages for one cluster of 200 sites", async () => {
      const page = await open(reportOn(read(planOfSites(200), "plan.json")));
      await page.fill("[name=text]", "site-198-apps");
      const printed = execFileSync("pdftotext", ["-", "-"], {
        input: await page.pdf({ format: "A4" }),
        encoding: "utf8",
      });
      expect(printed).toContain("cidr-overlap");
      expect(printed.split("\f").length - 1).toBeLessThanOrEqual(2);
    });

    it("holds every address and name whole, and what was folded", async () => {
      const page = await open(longReport());
      const addresses = await page.locator(".lane code").allTextContents();
      const input = await page.pdf({ format: "A4" });
      const printed = execFileSync("pdftotext", ["-raw", "-", "-"], { input, encoding: "utf8" });
      expect(addresses).toEqual(expect.arrayContaining(LONG_RANGES));
      expect(printed.split(/\s+/)).toEqual(expect.arrayContaining(addresses));
      for (const text of [LONG_MODULE, WAIVER.expires, "sites:[]"]) expect(printed.replace(/\s/g, "")).toContain(text);
    });
  });

  let usual: string[] | undefined;
  const HARMFUL = ["a script", "an image", "closing tags", "an entity", "terminal escapes"] as const;

  it.each(HARMFUL)("keeps %s as text", async (kind) => {
    const known = (usual ??= await vocabularyOf(await open(mixedReport())));
    const report = reportHolding(MARKUP[kind]);
    // The content security policy would hide a fault in the escaping.
    const page = await open(report, { bypassCSP: true });
    expect(await page.title()).toMatch(/^Blocked by \d+ findings.*\. gkeonprem-policy report$/);
    expect((await vocabularyOf(page)).filter((word) => !known.includes(word))).toEqual([]);
    expect(await page.locator("script").count()).toBe(1);
    const shown = await page.locator("body").textContent();
    for (const { path, message } of report.findings) for (const part of [path, message]) expect(shown).toContain(part);
  });
});
