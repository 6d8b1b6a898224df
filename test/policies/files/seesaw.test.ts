import { it } from "vitest";
import { testRule } from "../../../lib/testing";
import { gkectl, SEESAW, seesawAdmin, VSPHERE_ADMIN } from "../../cluster-files/support";
import { blocks, cannotCheck, passes } from "../builders";

const OWN = "loadBalancer.seesaw";
const seesaw = (key, value) => gkectl({ ...SEESAW, [`${OWN}.${key}`]: value });
const site = (admin, user = {}) => ({ gkectlCluster: [admin, { ...SEESAW, ...user }] });
const SAME_SUBNET = { "loadBalancer.vips.controlPlaneVIP": "10.20.2.50" };

testRule(
  "seesaw",
  {
    valid: [
      passes("a leftover section", gkectl({ [OWN]: { vrid: 0, masterIP: "" } })),
      ...[1, 255].map((vrid) => passes(`vrid ${vrid}`, seesaw("vrid", vrid))),
      passes("two addresses for HA", seesaw("enableHA", true)),
      passes("one vrid in two subnets", site(seesawAdmin("10.20.1", 20))),
      passes("two vrids in one subnet", site(seesawAdmin("10.20.2", 10), SAME_SUBNET)),
      cannotCheck("a block file that is not there", seesaw("ipBlockFilePath", "gone.yaml")),
    ],
    invalid: [
      ...[0, 256].map((vrid) => blocks(`vrid ${vrid}`, seesaw("vrid", vrid), `${OWN}.vrid`, "outside 1 to 255")),
      blocks("no vrid", seesaw("vrid", undefined), `${OWN}.vrid`, "vrid"),
      blocks("no master IP", seesaw("masterIP", ""), `${OWN}.masterIP`, "master IP"),
      blocks("no block file", seesaw("ipBlockFilePath", ""), `${OWN}.ipBlockFilePath`, "is missing"),
      blocks("a master IP elsewhere", seesaw("masterIP", "10.20.3.7"), `${OWN}.masterIP`, "outside 10.20.2.0/24"),
      blocks(
        "an ingress VIP elsewhere",
        gkectl({ ...SEESAW, "loadBalancer.vips.ingressVIP": "10.20.3.7" }),
        "loadBalancer.vips.ingressVIP",
        "outside 10.20.2.0/24",
      ),
      blocks(
        "one address for HA",
        gkectl({ ...seesawAdmin(), [`${OWN}.enableHA`]: true }),
        `${OWN}.ipBlockFilePath`,
        "1 address for 2 machines",
      ),
      blocks(
        "Controlplane V2",
        gkectl({ ...SEESAW, enableControlplaneV2: true }),
        "loadBalancer.kind",
        "Controlplane V2",
      ),
      blocks(
        "an HA admin cluster",
        gkectl({ ...seesawAdmin(), "adminMaster.replicas": 3 }),
        "loadBalancer.kind",
        "an HA admin cluster",
      ),
      blocks("a user cluster under one", site(VSPHERE_ADMIN), "loadBalancer.kind", "which is HA"),
      blocks(
        "a control plane VIP off the admin's subnet",
        site(seesawAdmin(), SAME_SUBNET),
        "loadBalancer.vips.controlPlaneVIP",
        "outside 10.20.1.0/24",
      ),
      blocks(
        "one vrid in one subnet",
        site(seesawAdmin("10.20.2", 20), SAME_SUBNET),
        `${OWN}.vrid`,
        "in the same subnet",
      ),
    ],
  },
  it,
);
