import { rules } from "../../policies";
import { startPack } from "./start-pack";

const README = `# Google Distributed Cloud (gkeonprem)

Stops an admin cluster, user cluster or node pool that Google would refuse, on VMware and bare metal, at preview. It checks address ranges, control planes, load balancers, versions and changes to fields that are fixed at creation.

A value that is unknown until apply is reported by the policy \`not-checked\`, which only warns unless you raise it.

## Configuration

Every policy takes \`waivers\`, each with a \`resource\` and a \`reason\`. The policy \`fleet\` takes the clusters of other stacks as \`inventory\`.

Write the config with \`gkeonprem-policy config policy.json --inventory inventory.json\`, since Pulumi Cloud can read neither a local file nor the \`environments\` of a config.
`;

// Loading this module starts the pack's server, so nothing else imports it.
startPack("gkeonprem-policy", {
  description: "Checks Google Distributed Cloud (gkeonprem) clusters and node pools before they are created.",
  displayName: "Google Distributed Cloud (gkeonprem)",
  readme: README,
  provider: "gcp",
  tags: ["gcp", "gkeonprem", "google-distributed-cloud", "kubernetes", "vmware", "bare-metal"],
  rules,
});
