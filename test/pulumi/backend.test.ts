import { describe, expect, it } from "vitest";
import { findBackend } from "../../lib/pulumi/state/backend";
import { coversWholeStack } from "../../lib/pulumi/state/engine-process";
import { fullName, parseStackName, runningStack } from "../../lib/pulumi/state/stack-name";
import { folderWith } from "../cli/command";

const OWN = { organization: "acme", project: "fleet", stack: "dev" };
const CLOUD = { PULUMI_API: "https://api.example.com", PULUMI_ACCESS_TOKEN: "made-up" };
const PLAIN = "name: fleet\nruntime: nodejs\n";
const WITH_BACKEND = `${PLAIN}backend:\n  url: s3://of-the-project\n`;

function backendOf(
  project: string | undefined,
  env = {},
  { login = "file:///logged-in", stack = OWN, folder = "project/src" } = {},
) {
  const { path } = folderWith({
    "home/credentials.json": { current: login },
    "project/src/index.ts": "",
    ...(project && { "project/Pulumi.yaml": project }),
  });
  return findBackend({ PULUMI_HOME: path("home"), ...env }, stack, folder ? path(folder) : undefined).url;
}

describe("the backend", () => {
  it("is that of the variable before any other", () => {
    expect(backendOf(WITH_BACKEND, { ...CLOUD, PULUMI_BACKEND_URL: "gs://named" })).toBe("gs://named");
  });

  it("is the project's before the login, also from a folder below it and with a byte order mark", () => {
    expect(backendOf(WITH_BACKEND)).toBe("s3://of-the-project");
    expect(backendOf(`\ufeff${WITH_BACKEND.replaceAll("\n", "\r\n")}`)).toBe("s3://of-the-project");
    expect(backendOf(PLAIN)).toBe("file:///logged-in");
  });

  it("is the one that the engine supplies with its token, even without the project's folder", () => {
    expect(backendOf(undefined, CLOUD, { folder: "" })).toBe(CLOUD.PULUMI_API);
    expect(backendOf(PLAIN, { PULUMI_API: CLOUD.PULUMI_API })).toBe("file:///logged-in");
  });

  it("is not a Pulumi Cloud that only the user's shell names", () => {
    expect(backendOf(WITH_BACKEND, CLOUD)).toBe("s3://of-the-project");
    expect(backendOf(PLAIN, CLOUD, { login: "https://api.example.org" })).toBe("https://api.example.org");
    expect(backendOf(PLAIN, CLOUD, { stack: { ...OWN, organization: "organization" } })).toBe("file:///logged-in");
  });

  it.each([
    ["no folder", () => backendOf(PLAIN, {}, { folder: "" })],
    ["no project file", () => backendOf(undefined)],
    ["another project's folder", () => backendOf(WITH_BACKEND.replace("fleet", "other"))],
    ["a project file that cannot be read", () => backendOf("name: fleet\nbackend: [")],
    ["a relative path and no folder", () => backendOf(PLAIN, { PULUMI_BACKEND_URL: "file://./state" }, { folder: "" })],
  ])("is not guessed with %s", (_, find) => {
    expect(find).toThrow(expect.objectContaining({ fix: expect.stringContaining("Set PULUMI_BACKEND_URL") }));
  });

  it("is not asked without a token, where the CLI might sign up", () => {
    expect(() => backendOf(PLAIN, {}, { login: "https://api.example.com" })).toThrow("no token");
  });
});

it.each([
  ["prod", "acme/fleet/prod"],
  ["other/prod", "other/fleet/prod"],
  ["other/admins/prod", "other/admins/prod"],
])("completes the reference %s", (text, name) => expect(fullName(parseStackName(text, OWN))).toBe(name));

it("takes the stack of the environment only for its own resources", () => {
  const env = { PULUMI_NODEJS_ORGANIZATION: "acme", PULUMI_NODEJS_PROJECT: "fleet", PULUMI_NODEJS_STACK: "dev" };
  expect(runningStack(env, "urn:pulumi:dev::fleet::a:b:C::d")).toEqual(OWN);
  expect(runningStack(env, "urn:insights:dev::fleet::a:b:C::d")).toBeUndefined();
  expect(runningStack({ PULUMI_STACK: "dev" }, "urn:pulumi:dev::fleet::a:b:C::d")).toBeUndefined();
});

it.each([
  ["preview --stack prod -y", true],
  ["preview --target urn", false],
  ["preview --target-replace=urn", false],
  ["up -yt urn", false],
  ["up --exclude urn", false],
])("tells whether `pulumi %s` is of the whole stack", (line, isWhole) => {
  expect(coversWholeStack({ folder: "", args: ["pulumi", ...line.split(" ")] })).toBe(isWhole);
  expect(coversWholeStack({ folder: "" })).toBe(false);
});
