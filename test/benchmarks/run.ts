import { mkdirSync, rmSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { ROOT } from "../../scripts/tools";
import { measureCommands, measureStart, measureUpgrade } from "./commands";
import { measureFolder } from "./folder";
import { measureGrowth } from "./growth";
import { measureHtml } from "./html";
import type { Figures } from "./measure";
import { measurePreview, type Preview } from "./previews";

// Prints the table of docs/performance.md, and fails when a target is missed. Name a part to run it alone.

const FOLDER = join(ROOT, "build", "bench");

const shown = ({ seconds, mebibytes }: Figures) => `${seconds.toFixed(2)} s, ${mebibytes.toFixed(0)} MiB`;
const times = (ratio: number) => `${ratio.toFixed(2)}×`;

function row(work: string, ours: Figures, against: string, theirs: Figures, ratio: string, target = "", met = true) {
  const cells = [work, shown(ours), against, shown(theirs), ratio, met ? target : `${target} (missed)`];
  console.log(`| ${cells.join(" | ")} |`);
  if (!met) process.exitCode = 1;
}

const preview =
  (name: Preview, against: string, most = Infinity) =>
  async () => {
    const { version, figures } = await measurePreview(FOLDER, name);
    const { reference, ...works } = figures;
    for (const [work, ours] of Object.entries(works)) {
      const ratio = ours.seconds / reference.seconds;
      row(
        `${work} (${version})`,
        ours,
        against,
        reference,
        times(ratio),
        most < Infinity ? `at most ${times(most)}` : "",
        ratio <= most,
      );
    }
  };

const NO_SIBLINGS = 'The same with `"stacks": []`';

const PREVIEWS = {
  "preview-others": preview("others", "One empty policy", 1.1),
  "preview-first": preview("first", "One empty policy", 1.25),
  "preview-sites": preview("sites", "One empty policy", 1.25),
  "preview-siblings": preview("siblings", NO_SIBLINGS, 1.25),
  "preview-cold20": preview("cold20", NO_SIBLINGS),
  "preview-cold200": preview("cold200", NO_SIBLINGS),
  "preview-remediate": preview("remediate", "The same at `mandatory`", 1.25),
};

async function start() {
  const { check, node } = await measureStart(FOLDER);
  const ratio = check.seconds / node.seconds;
  row("`check` of one site", check, "`node -e 0`", node, times(ratio), "at most 2×", ratio <= 2);
  // Node reads these certificates at every start, which lengthens both sides and so flatters the ratio.
  const { NODE_EXTRA_CA_CERTS: certificates, ...env } = process.env;
  if (!certificates) return;
  const bare = await measureStart(FOLDER, env);
  const work = "The same without `NODE_EXTRA_CA_CERTS`";
  row(work, bare.check, "`node -e 0`", bare.node, times(bare.check.seconds / bare.node.seconds));
}

async function commands() {
  const { check, conftest, parse, checkLarge, parseLarge } = await measureCommands(FOLDER);
  const [small, large] = ["`check` of 1,000 sites", "`check` of 10,000 sites"];
  const lead = conftest.seconds / check.seconds;
  row(small, check, "Conftest, five checks", conftest, `${times(lead)} as fast`, "at least 2×", lead >= 2);
  const [time, memory] = [checkLarge.seconds / check.seconds, checkLarge.mebibytes / check.mebibytes];
  const growth = `${times(time)} time, ${times(memory)} memory`;
  row(large, checkLarge, small, check, growth, "at most 11×", Math.max(time, memory) <= 11);
  row(small, check, "`JSON.parse`", parse, times(check.seconds / parse.seconds));
  row(large, checkLarge, "`JSON.parse`", parseLarge, times(checkLarge.seconds / parseLarge.seconds));
}

async function upgrade() {
  const { upgrade: ours, check } = await measureUpgrade(FOLDER);
  const ratio = ours.seconds / check.seconds;
  row(
    "`upgrade` of 1,000 sites by four minors",
    ours,
    "`check` of them",
    check,
    times(ratio),
    "at most 3×",
    ratio <= 3,
  );
}

async function growth() {
  for await (const { names, small, large, clean } of measureGrowth(FOLDER)) {
    const ratio = large.seconds / small.seconds;
    row(`\`check\` of ${names.large}`, large, names.small, small, times(ratio), "at most 11×", ratio <= 11);
    if (!clean) continue;
    const excess = large.seconds / clean.seconds;
    row("The same", large, "A clean input of that size", clean, times(excess), "at most 3×", excess <= 3);
  }
}

async function folder() {
  const { check, parse } = await measureFolder(FOLDER);
  const ratio = check.seconds / parse.seconds;
  row("`check` of 1,000 bmctl files", check, "The YAML library", parse, times(ratio), "at most 2×", ratio <= 2);
}

async function html() {
  const { large, small } = await measureHtml(FOLDER);
  const ratio = times(large.seconds / small.seconds);
  row("Opening the HTML report of 1,000 sites", large, "That of 2 sites", small, ratio, "under 3 s", large.seconds < 3);
}

const PARTS = { ...PREVIEWS, start, check: commands, upgrade, folder, growth, html };

async function main(only?: string) {
  const chosen = Object.entries(PARTS).filter(([name]) => [undefined, name, name.split("-")[0]].includes(only));
  if (chosen.length === 0) throw new Error(`The parts are ${Object.keys(PARTS).join(", ")}.`);
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  console.log(`Node ${process.versions.node} on ${cpus().length} cores of ${cpus()[0].model}\n`);
  console.log(
    "| Work | Median, peak | Against | Median, peak | Ratio | Target |\n| --- | --- | --- | --- | --- | --- |",
  );
  for (const [, part] of chosen) await part();
}

void main(process.argv[2]);
