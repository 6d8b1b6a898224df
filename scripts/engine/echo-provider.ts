import { main, type Provider } from "@pulumi/pulumi/provider";
import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";

// Stands in for the gcp and google-native plugins: it creates nothing, and gives its inputs back as outputs.

type Inputs = Record<string, unknown>;

const REPLACING = ["name", "location", "project", "adminClusterMembership"];

const provider: Provider = {
  version: "999.0.0",
  check(urn, olds: Inputs, news: Inputs) {
    // As in the real plugin, a resource without a name gets one here, before the policies see it.
    const generated = `${urn.split("::").at(-1)}-${randomBytes(4).toString("hex").slice(1)}`;
    const needsName = urn.includes("gcp:gkeonprem/") && news.name === undefined;
    return Promise.resolve({ inputs: needsName ? { ...news, name: olds.name ?? generated } : news });
  },
  diff(_id, _urn, olds: Inputs, news: Inputs) {
    const replaces = REPLACING.filter((key) => !isDeepStrictEqual(olds[key], news[key]));
    return Promise.resolve({ changes: !isDeepStrictEqual(olds, news), replaces });
  },
  create: (urn, inputs: Inputs) => Promise.resolve({ id: urn.split("::").at(-1) ?? "", outs: inputs }),
  update: (_id, _urn, _olds, news: Inputs) => Promise.resolve({ outs: news }),
  read: (id, _urn, props?: Inputs) => Promise.resolve({ id, props }),
  delete: () => Promise.resolve(),
};

// The pipe closes when the parent ends, however it does.
process.stdin.on("end", () => process.exit()).resume();

void main(provider, process.argv.slice(2));
