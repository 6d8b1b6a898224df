import { ResourceProviderService } from "@pulumi/pulumi/proto/provider_grpc_pb";
import { main, type Provider } from "@pulumi/pulumi/provider";
import { Struct } from "google-protobuf/google/protobuf/struct_pb";
import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { textAt } from "../../lib/util/objects";

// Stands in for the gcp and google-native plugins: it creates nothing, and gives its inputs back as outputs.

type Inputs = Record<string, unknown>;

const REPLACING = ["name", "location", "project", "adminClusterMembership", "bareMetalCluster"];

/** The names that an auto-naming pattern gives, by URN. The SDK's server does not pass them on. */
const proposedNames = new Map<string, string | undefined>();
const { check } = ResourceProviderService;
const decode = check.requestDeserialize;
check.requestDeserialize = (bytes) => {
  const request = decode(bytes);
  proposedNames.set(request.getUrn(), request.getAutonaming()?.getProposedName());
  return request;
};

// A newer CLI sends an import without properties, and the SDK's server expects some.
const { read } = ResourceProviderService;
const decodeRead = read.requestDeserialize;
read.requestDeserialize = (bytes) => {
  const request = decodeRead(bytes);
  return request.hasProperties() ? request : request.setProperties(new Struct());
};

/** A resource gets an ID when it is created, and an admin cluster a fleet membership. A preview knows neither. */
function outputsOf(urn: string, inputs: Inputs): Inputs {
  const { project = "acme-fleet", name } = inputs as Record<string, string>;
  const membership = `projects/${project}/locations/global/memberships/${name}`;
  if (!urn.includes(":gkeonprem/")) return inputs;
  return { ...inputs, uid: "0f3a9c", ...(urn.includes("AdminCluster::") && { fleets: [{ membership }] }) };
}

const provider: Provider = {
  version: "999.0.0",
  check(urn, olds: Inputs, news: Inputs) {
    // As in the real plugin, a resource without a name gets one here, and `__defaults` says so.
    const generated = proposedNames.get(urn) || `${urn.split("::").at(-1)}-${randomBytes(4).toString("hex").slice(1)}`;
    const needsName = urn.includes("gcp:gkeonprem/") && news.name === undefined;
    return Promise.resolve({
      inputs: needsName ? { ...news, name: olds.name ?? generated, __defaults: ["name"] } : news,
    });
  },
  diff(_id, _urn, olds: Inputs, news: Inputs) {
    const differs = (key: string): boolean =>
      !/^(?:fleets$|uid$|__)/.test(key) && !isDeepStrictEqual(olds[key], news[key]);
    const replaces = REPLACING.filter(differs);
    return Promise.resolve({ changes: Object.keys({ ...olds, ...news }).some(differs), replaces });
  },
  create: (urn, inputs: Inputs) =>
    Promise.resolve({ id: textAt(inputs.name) ?? urn.split("::").at(-1) ?? urn, outs: outputsOf(urn, inputs) }),
  update: (_id, urn, _olds, news: Inputs) => Promise.resolve({ outs: outputsOf(urn, news) }),
  read(id, urn, props?: Inputs) {
    // This provider remembers nothing, so what is to be imported has its inputs as its ID.
    const inputs = id.startsWith("{") ? (JSON.parse(id) as Inputs) : undefined;
    return Promise.resolve(inputs ? { id, inputs, props: outputsOf(urn, inputs) } : { id, props });
  },
  delete: () => Promise.resolve(),
};

// The pipe closes when the parent ends, however it does.
process.stdin.on("end", () => process.exit()).resume();

void main(provider, process.argv.slice(2));
