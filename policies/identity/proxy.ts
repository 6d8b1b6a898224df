import { NO_STATED_FAILURE } from "../../lib/google/fields/row";
import { docs, pages } from "../../lib/google/sources";
import { isAdvanced } from "../../lib/model/cluster-facts";
import { defineRule, type Report } from "../../lib/rule/rule";
import { quote, withoutUrlCredentials } from "../../lib/util/printable";
import { isCurrent } from "../shared/cluster-file-fields";

export default defineRule({
  id: "proxy",
  summary: "Proxy settings are in a form that the platform accepts.",
  finds: [
    "On bare metal, a proxy address with credentials, which are never printed, or without a scheme. bmctl takes credentials, and should have a port.",
    "An address that is no URL. As a warning on VMware, one without a scheme or a port.",
    "On an advanced VMware cluster, whitespace in the address or the bypass list.",
  ],
  why: "The API refuses credentials that bmctl accepts, and a space breaks the job that sets up the load balancer.",
  fix: "Write the address like http://proxy.example.com:3128, without a user name or password.",
  level: "mandatory",
  severity: "high",
  basis: "platform",
  sources: [docs.api("bareMetalClusters"), docs.bareMetal("installing/proxy"), pages.vmwareKnownIssues],
  example: {
    fails: { bareMetalCluster: { "proxy.uri": "proxy.example.com:3128" } },
    passes: { bareMetalCluster: { "proxy.uri": "http://proxy.example.com:3128" } },
  },

  cluster(cluster, { report }) {
    const { url: field, bypass } = cluster.proxy;
    const url = field.known;
    const tell: Report = (subject, fault, details) =>
      report(subject, `proxy address ${quote(withoutUrlCredentials(url?.withoutCredentials ?? ""))} ${fault}`, {
        ...details,
        withoutValues: `the proxy address ${fault}`,
      });
    const isMalformed = url?.hasScheme && !url.hasWhitespace && !URL.canParse(url.withoutCredentials);
    if (cluster.platform === "bare-metal") {
      const { throughProvider, isOwnFormat } = cluster.dialect;
      if (url?.hasCredentials && throughProvider) tell(field, "is given with credentials");
      else if (url?.hasScheme === false) tell(field, "has no scheme");
      else if (url && isOwnFormat && !/:\d+\/?$/.test(url.withoutCredentials))
        tell(field, "has no port", { fix: "Add it.", doubtful: "Google's own example has none" });
      else if (isMalformed) tell(field, "is no URL");
      return;
    }
    if (isMalformed) tell(field, "is no URL");
    else if (
      url &&
      !url.hasWhitespace &&
      isCurrent(cluster) &&
      !(url.hasScheme && /:\d+\/?$/.test(url.withoutCredentials))
    )
      tell(field, `has no ${url.hasScheme ? "port" : "scheme"}`, { fix: "Add it.", doubtful: NO_STATED_FAILURE });
    const fix = "Remove the whitespace.";
    if (url?.hasWhitespace && isAdvanced(cluster)) tell(field, "holds whitespace", { fix });
    if (/\s/.test(bypass.known ?? "") && isAdvanced(cluster))
      report(bypass, `bypass list ${bypass} holds whitespace`, {
        fix,
        withoutValues: "the bypass list holds whitespace",
      });
  },
});
