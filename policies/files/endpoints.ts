import { defineRule } from "../../lib/rule/rule";
import { pages } from "../../lib/google/sources";

export default defineRule({
  id: "endpoints",
  summary: "The identity provider and the registries of a bmctl file are given in the form that bmctl takes.",
  finds: [
    "OIDC without an HTTPS `issuerURL`; as a warning, without a `kubectlRedirectURL`, for which one page gives a default.",
    "A registry mirror's `endpoint` with a namespace and without `/v2` before it, or with `/v2` and no namespace.",
    "As a warning, a private registry's `host` with a scheme.",
  ],
  why: "Nobody can log in, or nodes cannot pull their images. The values are never printed, since an address may hold a password.",
  fix: "Write the address as Google's reference shows it.",
  level: "mandatory",
  severity: "medium",
  basis: "platform",
  only: { platform: "bare-metal", ownFormats: true },
  sources: [pages.bmctlReference],
  example: {
    fails: {
      bmctlCluster: {
        "spec.authentication.oidc": { issuerURL: "http://id.example.com", kubectlRedirectURL: "http://localhost:9000" },
      },
    },
    passes: {
      bmctlCluster: {
        "spec.authentication.oidc": {
          issuerURL: "https://id.example.com",
          kubectlRedirectURL: "http://localhost:9000",
        },
      },
    },
  },

  cluster({ native, platform }, { report }) {
    const own = native.when(platform === "bare-metal");
    for (const oidc of own.blocks("oidc", (one) => one).known) {
      const [issuer, redirect] = [oidc.text("issuerURL"), oidc.text("kubectlRedirectURL")];
      if (issuer.absent || issuer.known?.startsWith("https://") === false)
        report(issuer, "OIDC needs an issuer URL that starts with https://");
      if (redirect.absent)
        report(redirect, "OIDC needs a redirect URL for kubectl", { doubtful: "one page gives it a default" });
      else if (redirect.known?.includes("://") === false)
        report(redirect, "the redirect for kubectl is no URL", { doubtful: "Google states no failure" });
    }
    const header = own.block("header");
    for (const endpoint of header.blocks("registryMirrors", (mirror) => mirror.text("endpoint")).known) {
      const [, first, namespace] = (endpoint.known ?? "")
        .replace(/^\w+:\/\//, "")
        .replace(/^.*@/s, "")
        .split("/");
      if (first && first !== "v2")
        report(endpoint, "a mirror's namespace must follow /v2", {
          fix: "Write it like https://registry.example.com/v2/NAMESPACE.",
        });
      else if (first && !namespace)
        report(endpoint, "a mirror's /v2 needs a namespace after it", { fix: "Add the namespace, or remove /v2." });
    }
    for (const host of header.blocks("privateRegistries", (registry) => registry.text("host")).known) {
      if (host.known?.includes("://"))
        report(host, "a registry's host takes no scheme", { fix: "Remove it.", doubtful: "Google states no failure" });
    }
  },
});
