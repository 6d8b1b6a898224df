import { rules } from "../../policies";
import { startPack } from "./start-pack";

// Loading this module starts the pack's server, so nothing else imports it.
startPack("gkeonprem-policy", {
  description: "Checks Google Distributed Cloud (gkeonprem) clusters and node pools before they are created.",
  rules,
});
