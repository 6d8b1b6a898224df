import { expect, it } from "vitest";
import type { Scenario } from "../../../lib/rule/example";
import { runRule, testRule, unknown } from "../../../lib/testing";
import type { Props } from "../../../lib/util/objects";
import { BARE_METAL_CLUSTERS, cannotCheck, CLUSTERS, fails, onVersion, passes } from "../builders";

const PROXY = "http://proxy.example.com:3128";
const SPACED = { noProxy: "a.example.com, b.example.com" };
const admin = (version: unknown, proxy: Props, enableAdvancedCluster?: boolean): Scenario =>
  onVersion("vmwareAdminCluster", version, { proxy: { url: PROXY, ...proxy }, enableAdvancedCluster });

testRule(
  "proxy",
  {
    valid: [
      ...CLUSTERS.map((kind) => passes(`no proxy on a ${kind}`, { [kind]: {} })),
      ...BARE_METAL_CLUSTERS.flatMap((kind) => [
        ...[PROXY, "https://proxy.example.com", "http://10.30.0.8:3128"].map((uri) =>
          passes(`${uri} on a ${kind}`, { [kind]: { proxy: { uri } } }),
        ),
        cannotCheck(`an unknown address on a ${kind}`, { [kind]: { "proxy.uri": unknown } }),
      ]),
      passes("a tight bypass list", admin("1.35.0", { noProxy: "a.example.com,b.example.com" })),
      passes("credentials on VMware", admin("1.35.0", { url: "http://svc:placeholder@proxy.example.com:3128" })),
      passes("whitespace on a cluster that is not advanced", admin("1.32.0", { ...SPACED, url: `${PROXY} ` }, false)),
      passes("whitespace on a 1.33 cluster that may not be advanced", admin("1.33.0", SPACED)),
      cannotCheck("an unknown bypass list", admin("1.35.0", { noProxy: unknown })),
      cannotCheck("whitespace on an unknown version", admin(unknown, SPACED)),
    ],
    invalid: [
      ...BARE_METAL_CLUSTERS.map((kind) =>
        fails(
          `no scheme on a ${kind}`,
          { [kind]: { "proxy.uri": "proxy.example.com:3128" } },
          "proxy.uri",
          '"proxy.example.com:3128" has no scheme',
        ),
      ),
      ...BARE_METAL_CLUSTERS.map((kind) =>
        fails(
          `credentials on a ${kind}`,
          { [kind]: { "proxy.uri": "http://svc:placeholder@proxy.example.com:3128" } },
          "proxy.uri",
          `"${PROXY}" is given with credentials`,
        ),
      ),
      ...[`${PROXY} `, ` ${PROXY}`].map((url) =>
        fails(`"${url}"`, admin("1.32.0", { url }, true), "proxy.url", `"${url}" holds whitespace`),
      ),
      fails(
        "a spaced bypass list on 1.34, always advanced",
        admin("1.34.0", SPACED),
        "proxy.noProxy",
        `"${SPACED.noProxy}" holds whitespace`,
      ),
    ],
  },
  it,
);

it.each([
  { bareMetalCluster: { "proxy.uri": "http://svc:placeholder@proxy.example.com" } },
  { bareMetalCluster: { "proxy.uri": "svc:placeholder@proxy.example.com" } },
  { bareMetalCluster: { "proxy.uri": "http://svc:a@b/placeholder@proxy.example.com" } },
  admin("1.35.0", { url: "http://svc:placeholder@proxy.example.com " }),
])("proxy keeps credentials out of the whole finding (%#)", (input) => {
  const { findings } = runRule("proxy", input);
  expect(findings).toHaveLength(1);
  expect(JSON.stringify(findings)).not.toMatch(/svc|placeholder/);
});
