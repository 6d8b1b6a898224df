import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { check } from "../../lib/api/check";
import type { CheckResult } from "../../lib/engine/batch";
import { readInput } from "../../lib/inputs/read-input";
import type { Resource } from "../../lib/model/resource";
import type { Finding } from "../../lib/rule/finding";
import { TEST_CLOCK } from "../../lib/testing";
import { rules } from "../../policies";

/** A file that a real tool wrote; `npm run fixtures` makes them anew. */
export function fixture(name: string): Buffer {
  return readFileSync(resolve("test/fixtures/generated", name));
}

export function fixtureJson<T>(name: string): T {
  return JSON.parse(fixture(name).toString()) as T;
}

export function asFile(json: unknown): Buffer {
  return Buffer.from(JSON.stringify(json));
}

/** Checks files as one fleet. Each is a fixture's name or its own bytes. */
export function checked(...files: (string | Buffer)[]): CheckResult {
  const resources = files.flatMap((one, index) => {
    const [file, bytes] = typeof one === "string" ? [one, fixture(one)] : [`file-${index}`, one];
    return readInput(bytes).resources.map((resource) => ({ ...resource, file }));
  });
  return check(rules, resources, { now: new Date(TEST_CLOCK) });
}

/** The findings on the resource whose address or URN ends with this name. Throws if there is no such resource. */
export function findingsOn({ findings, resources }: CheckResult, name: string): Finding[] {
  const { id } = named(resources, name);
  return findings.filter(({ resource }) => resource === id);
}

/** Each finding as its rule and path. */
export function brief(findings: readonly Finding[]): string[] {
  return findings.map(({ rule, path }) => `${rule} ${path}`.trim());
}

/** A fixture with an edit, for a case that differs too little to earn a run of the real tool. */
export function edited<T>(name: string, edit: (json: T) => unknown): Buffer {
  const json = fixtureJson<T>(name);
  edit(json);
  return asFile(json);
}

/** The resource that a file declares under an address or URN that ends with this name. */
export function declared(file: string | Buffer, name: string): Resource {
  return named(readInput(typeof file === "string" ? fixture(file) : file).resources, name);
}

function named(resources: readonly Resource[], name: string): Resource {
  const found = resources.find(({ id }) => id === name || id.endsWith(`.${name}`) || id.endsWith(`::${name}`));
  if (!found) throw new Error(`There is no resource ${name}.`);
  return found;
}

/** What must not depend on the tool: each finding's rule, level and fingerprint, sorted. */
export function identities(findings: readonly { rule: string; level: string; fingerprint?: string }[]): string[] {
  return findings.map(({ rule, level, fingerprint }) => `${level} ${rule} ${fingerprint}`).sort();
}
