import { rules } from "../../policies";
import { startPack } from "./start-pack";

const README = `# Google Distributed Cloud (gkeonprem)

Stops an admin cluster, user cluster or node pool that Google would refuse, on VMware and bare metal, at preview. It checks address ranges, control planes, load balancers, versions and changes to fields that are fixed at creation.

A value that is unknown until apply is reported by the policy \`not-checked\`, which only warns unless you raise it.

## Configuration

The pack reads the state of the stack, and of the project's other stacks, with the Pulumi CLI on PATH. The policy \`fleet\` takes globs over further stacks as \`stacks\`, and \`readState: false\` switches the reading off.

Every policy takes \`waivers\`, each with a \`resource\` and a \`reason\`.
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
