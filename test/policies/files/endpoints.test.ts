import { it } from "vitest";
import { testRule, unknown } from "../../../lib/testing";
import { bmctl, gkectl, withHeader } from "../../cluster-files/support";
import { blocks, cannotCheck, passes, warns } from "../builders";

const OIDC = { issuerURL: "https://id.example.com", kubectlRedirectURL: "http://localhost:9000" };
const oidc = (changes) => bmctl({ "spec.authentication.oidc": { ...OIDC, ...changes } });
const mirror = (path) => withHeader({ registryMirrors: [{ endpoint: `https://mirror.example.com:5000${path}` }] });
const registry = (host) => withHeader({ privateRegistries: [{ host }] });

testRule(
  "endpoints",
  {
    valid: [
      passes("no endpoints", { ...bmctl(), ...gkectl(), bareMetalCluster: {} }),
      passes("OIDC over HTTPS", oidc({})),
      passes(
        "another kind of provider",
        bmctl({ "spec.authentication": [{ name: "directory", ldap: { host: "ldap.example.com" } }] }),
      ),
      ...["", "/", "/v2/team"].map((path) => passes(`a mirror at "${path}"`, mirror(path))),
      passes("a bare host", registry("registry.example.com:5000")),
      cannotCheck("a placeholder for the issuer", oidc({ issuerURL: unknown })),
    ],
    invalid: [
      ...[undefined, "http://id.example.com"].map((issuerURL) =>
        blocks(`issuer ${issuerURL}`, oidc({ issuerURL }), "spec.authentication.oidc.issuerURL", "https://"),
      ),
      blocks(
        "an issuer in a list",
        bmctl({ "spec.authentication": [{ oidc: OIDC }, { oidc: { ...OIDC, issuerURL: "id" } }] }),
        "spec.authentication[1].oidc.issuerURL",
        "https://",
      ),
      warns(
        "no redirect",
        oidc({ kubectlRedirectURL: undefined }),
        "spec.authentication.oidc.kubectlRedirectURL",
        "redirect URL",
      ),
      blocks("a namespace without /v2", mirror("/team"), "registryMirrors[0].endpoint", "must follow /v2"),
      warns("a host with a scheme", registry("https://registry.example.com"), "privateRegistries[0].host", "no scheme"),
    ],
  },
  it,
);
