import { expect, it } from "vitest";
import { readInput } from "../../lib/inputs/read-input";
import { resourcesOf } from "../../lib/testing";
import { inventoryOf } from "../engine/support";
import { checked, gkectl, metalObject, read, VSPHERE_ADMIN, yamlOf } from "./support";

const credentials = { username: "hush-user", password: "hush-word", fileRef: { path: "hush/credentials.yaml" } };
const HEADER = {
  gcrKeyPath: "hush/gcr.json",
  sshPrivateKeyPath: "hush/id",
  gcpAccessToken: "hush-token",
  registryMirrors: [
    { endpoint: "https://svc:hush@mirror.example.com/team", pullCredentialConfigPath: "hush/pull.json" },
  ],
  privateRegistries: [{ host: "https://svc:hush@registry.example.com" }],
};
const metal = (url) =>
  read(
    yamlOf(
      HEADER,
      metalObject({
        "spec.type": "hybrid",
        "metadata.annotations": { "kubectl.kubernetes.io/last-applied-configuration": '{"clientSecret":"hush"}' },
        "spec.proxy.url": url,
        "spec.authentication.oidc": {
          issuerURL: "http://svc:hush@id.example.com",
          clientSecret: "hush",
          extraParams: "key=hush",
          proxy: "http://svc:hush@proxy",
        },
      }),
    ),
  );
const vsphere = (host) =>
  resourcesOf(
    gkectl({
      ...VSPHERE_ADMIN,
      componentAccessServiceAccountKeyPath: "hush/access.json",
      "gkeConnect.registerServiceAccountKeyPath": "hush/register.json",
      "stackdriver.serviceAccountKeyPath": "hush/logs.json",
      "cloudAuditLogging.serviceAccountKeyPath": "hush/audit.json",
      "usageMetering.bigQueryServiceAccountKeyPath": "hush/usage.json",
      "authentication.sni.keyPath": "hush/sni.key",
      "preparedSecrets.namespace": "gke-onprem-secrets-a",
      "vCenter.credentials": credentials,
      "loadBalancer.kind": "F5BigIP",
      "loadBalancer.f5BigIP": { address: "10.20.0.5", credentials },
      privateRegistry: { address: "registry.example.com", credentials },
      "proxy.url": `http://svc:hush@${host} `,
    }),
  );

it.each([
  ["bmctl", metal("http://svc:hush@192.168.0.9"), "endpoints"],
  ["bmctl with a bare proxy", metal("svc:hush@proxy.example.com"), "proxy"],
  ["bmctl with a list for the proxy", metal(["http://svc:hush@proxy.example.com"]), "field-types"],
  ["gkectl", vsphere("192.168.0.9"), "cloud-services"],
])("keeps the secrets of %s out of findings, notes and the inventory", (_, resources, rule) => {
  const { findings, notes } = checked(resources);
  expect(findings.map((one) => one.rule)).toContain(rule);
  expect(JSON.stringify([findings, notes, inventoryOf(resources)])).not.toContain("hush");
});

it("keeps them out of a finding on a change", () => {
  const [[before], [after]] = [vsphere("a.example.com"), vsphere("b.example.com")];
  const { findings } = checked([{ ...after, predecessor: before, fate: "updated" }]);
  expect(findings.map(({ rule }) => rule)).toContain("immutable-fields");
  expect(JSON.stringify(findings)).not.toContain("hush");
});

it.each([
  'password: "hush',
  "password: hush: hush",
  "password: *hush",
  "hush: 1\nhush: 2",
  "password: [hush",
  "password: @hush",
])("quotes nothing of %j in its error", (line) => {
  expect(() => read(`kind: AdminCluster\n${line}\n`)).toThrow(/^(?!.*hush).*line \d/s);
});

it("opens only IP block files", () => {
  const opened = [];
  const text = yamlOf({
    kind: "AdminCluster",
    bundlePath: "bundle.tgz",
    infraConfigFilePath: "infra.yaml",
    componentAccessServiceAccountKeyPath: "key.json",
    vCenter: { credentials, caCertPath: "ca.pem" },
    network: { ipMode: { type: "static", ipBlockFilePath: "blocks.yaml" } },
  });
  const { notes } = readInput(Buffer.from(text), { open: (path) => void opened.push(path) });
  expect(opened).toEqual(["blocks.yaml"]);
  expect(notes).toEqual([expect.stringContaining('"blocks.yaml", which was not found')]);
});
