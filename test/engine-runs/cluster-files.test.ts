import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { Engine } from "../../scripts/engine/engine";
import { ROOT } from "../../scripts/tools";
import { gkectlAdminFile } from "../cli/cluster-files";
import { describeWithPulumi } from "../tools";
import { declareSample, messageOf, run, verdicts } from "./support";

describeWithPulumi()("an admin cluster that exists only as a gkectl file, under the real engine", () => {
  it("blocks a user cluster by its VIP, and warns of its version", async () => {
    const engine = new Engine();
    onTestFinished(() => engine.dispose());
    const [file, inventory] = [join(engine.folder, "admin-cluster.yaml"), join(engine.folder, "inventory.json")];
    writeFileSync(file, gkectlAdminFile({ net: "10.20.2" }).replace(/(?<=ip: 10\.20\.2\.)1/g, "3"));
    await run("node", [join(ROOT, "dist/lib/cli/main.js"), "inventory", file, "--output", inventory], engine.folder);

    const program = () => declareSample("vmwareCluster", "apps", { onPremVersion: "1.36.100-gke.144" });
    const outcome = await engine.preview(program, { config: { fleet: { inventory } } });
    expect(outcome.passed).toBe(false);
    expect(verdicts(outcome)).toEqual(
      expect.arrayContaining(["mandatory address-conflict apps", "advisory version-skew apps"]),
    );
    expect(messageOf(outcome, "address-conflict")).toMatch(/10\.20\.2\.10.*admin cluster "vsphere-admin"/);
    expect(messageOf(outcome, "version-skew")).toContain("1.35.600-gke.141");
  });
});
