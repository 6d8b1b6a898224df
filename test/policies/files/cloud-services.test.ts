import { it } from "vitest";
import { testRule } from "../../../lib/testing";
import { bmctl, gkectl, metalOn, vsphereOn, withHeader } from "../../cluster-files/support";
import { blocks, passes, warns } from "../builders";

const HYBRID = { "spec.type": "hybrid" };
const PROXY = { ...HYBRID, "spec.proxy.url": "http://proxy.example.com:3128" };
const keys = (audit) => ({
  "stackdriver.serviceAccountKeyPath": "a.json",
  "cloudAuditLogging.serviceAccountKeyPath": audit,
});
const NOT_ADVANCED = vsphereOn("1.31");

testRule(
  "cloud-services",
  {
    valid: [
      ...["global", "us-west1"].flatMap((location) => [
        passes(`bmctl's membership in ${location}`, bmctl({ "spec.gkeConnect.location": location })),
        passes(`gkectl's membership in ${location}`, gkectl({ "gkeConnect.location": location })),
      ]),
      passes("the API with a location", bmctl({ "spec.gkeOnPremAPI": { enabled: true, location: "us-west1" } })),
      passes("gkectl's API without one", gkectl({ "gkeOnPremAPI.enabled": true })),
      passes(
        "a proxy with keys",
        withHeader({ gcrKeyPath: "a.json", cloudOperationsServiceAccountKeyPath: "b.json" }, PROXY),
      ),
      passes("a registry key alone on 1.29", withHeader({ gcrKeyPath: "a.json" }, { ...HYBRID, ...metalOn("1.29") })),
      passes("one key", gkectl(keys("a.json"))),
      passes("two keys where not advanced", gkectl({ ...keys("b.json"), ...NOT_ADVANCED })),
      passes("metering on 1.31", gkectl({ ...NOT_ADVANCED, "usageMetering.bigQueryProjectID": "acme-fleet" })),
      passes("prepared secrets", gkectl({ "preparedSecrets.namespace": "gke-onprem-secrets-apps" })),
    ],
    invalid: [
      blocks(
        "a membership elsewhere",
        bmctl({ "spec.gkeConnect.location": "us-east1" }),
        "spec.gkeConnect.location",
        'is not "us-west1" of spec.clusterOperations.location',
      ),
      blocks(
        "the API without a location",
        bmctl({ "spec.gkeOnPremAPI.enabled": true }),
        "spec.gkeOnPremAPI.location",
        "has no location",
      ),
      warns(
        "bmctl's unused location",
        bmctl({ "spec.gkeOnPremAPI": { enabled: false, location: "us-west1" } }),
        "spec.gkeOnPremAPI.location",
        "turned off",
      ),
      warns(
        "gkectl's unused location",
        gkectl({ gkeOnPremAPI: { enabled: false, location: "us-west1" } }),
        "gkeOnPremAPI.location",
        "turned off",
      ),
      warns(
        "a registry key alone on 1.30",
        withHeader({ gcrKeyPath: "a.json" }, { ...HYBRID, ...metalOn("1.30") }),
        "gcrKeyPath",
        "takes no key",
      ),
      warns(
        "a proxy without keys",
        withHeader({ sshPrivateKeyPath: "id" }, PROXY),
        "spec.proxy.url",
        "does not support a proxy",
      ),
      ...[
        "stackdriver.projectID",
        "cloudAuditLogging.projectID",
        "cloudAuditLogging.clusterLocation",
        "gkeOnPremAPI.location",
        "gkeConnect.location",
      ].map((path) => warns(`another ${path}`, gkectl({ [path]: "other" }), path, '"other" is not')),
      warns("two keys", gkectl(keys("b.json")), "cloudAuditLogging.serviceAccountKeyPath", "takes one key"),
      warns(
        "metering on 1.32",
        gkectl({ ...vsphereOn("1.32"), "usageMetering.bigQueryProjectID": "acme-fleet" }),
        "usageMetering",
        "not supported",
      ),
      blocks(
        "another namespace",
        gkectl({ "preparedSecrets.namespace": "apps" }),
        "preparedSecrets.namespace",
        "does not start",
      ),
      warns(
        "two sources of credentials",
        gkectl({
          "preparedSecrets.namespace": "gke-onprem-secrets-apps",
          "vCenter.credentials.fileRef.path": "c.yaml",
        }),
        "vCenter.credentials.fileRef",
        "beside prepared secrets",
      ),
    ],
  },
  it,
);
