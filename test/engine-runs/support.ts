import * as gcp from "@pulumi/gcp/gkeonprem";
import * as native from "@pulumi/google-native/gkeonprem/v1";
import type { CustomResource, CustomResourceOptions } from "@pulumi/pulumi";
import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { SampleName } from "../../lib/rule/example";
import { sample } from "../../lib/testing";
import { typeOf } from "../../lib/testing/scenario";
import type { Outcome } from "../../scripts/engine/engine";
import { ROOT } from "../../scripts/tools";

type ResourceClass = {
  __pulumiType: string;
  new (name: string, args: object, options?: CustomResourceOptions): CustomResource;
};

const classes = [...Object.values(gcp), ...Object.values(native)] as unknown as ResourceClass[];

/** Declares a resource through the real SDK class of its type. */
export function declare(type: string, name: string, args: object, options?: CustomResourceOptions) {
  const Class = classes.find((one) => one?.__pulumiType === type)!;
  return new Class(name, args, options);
}

export function declareSample(kind: SampleName, name: string, changes = {}, options?: CustomResourceOptions) {
  return declare(typeOf(kind), name, sample(kind, changes), options);
}

/** Each violation as `level rule resource`, sorted. Most small programs get the note on a parent, which is left out. */
export function verdicts({ violations }: Outcome) {
  return violations
    .filter(({ policyName, message }) => policyName !== "fleet" || !message.includes("not in sight"))
    .map((one) => `${one.enforcementLevel} ${one.policyName} ${one.resourceUrn?.split("::").at(-1)}`)
    .sort();
}

export function messageOf({ violations }: Outcome, rule: string, resource = "") {
  return violations.find((one) => one.policyName === rule && one.resourceUrn?.endsWith(resource))?.message;
}

export async function run(command: string, args: string[], cwd: string, env = {}) {
  return (await promisify(execFile)(command, args, { cwd, env: { ...process.env, ...env }, maxBuffer: Infinity }))
    .stdout;
}

/** A copy of the working tree, since packing rebuilds `dist` while other tests are reading it. */
export function copyCheckout(to: string, { withModules = true, built = false } = {}) {
  const listed = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  mkdirSync(to, { recursive: true });
  for (const file of listed.toString().split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(to, file));
  }
  if (withModules) symlinkSync(join(ROOT, "node_modules"), join(to, "node_modules"));
  if (built) cpSync(join(ROOT, "dist"), join(to, "dist"), { recursive: true });
  return to;
}

export const readJson = (path: string) => JSON.parse(readFileSync(path, "utf8"));

/** npm installs the development dependencies of a git URL or a published pack. Those of tests and linters take a minute. */
export function keepOnlyBuildTools(checkout: string) {
  const path = join(checkout, "package.json");
  const manifest = readJson(path);
  const tools = Object.entries(manifest.devDependencies).filter(([name]) =>
    /^(?:typescript$|esbuild$|@types\/)/.test(name),
  );
  writeFileSync(path, JSON.stringify({ ...manifest, devDependencies: Object.fromEntries(tools) }));
}

/** Spares an install resolving and unpacking our run-time dependencies. npm still removes those that nothing declares. */
export async function seedModules(project: string) {
  const { packages } = readJson(join(ROOT, "package-lock.json"));
  const paths = Object.keys(packages).filter(
    (path) => path.lastIndexOf("node_modules/") === 0 && !packages[path].dev && existsSync(join(ROOT, path)),
  );
  for (const scope of new Set(paths.map(dirname))) {
    mkdirSync(join(project, scope), { recursive: true });
    await run("cp", ["-R", ...paths.filter((path) => dirname(path) === scope), join(project, scope)], ROOT);
  }
}
