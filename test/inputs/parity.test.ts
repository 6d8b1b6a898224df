import { expect, it } from "vitest";
import { checked, identities } from "./fixtures";

/** One faulty fleet, as each of the real tools writes it. */
const FILES = [
  "terraform/fleet.plan.json",
  "terraform/fleet.state.json",
  "cdktf/fleet.json",
  "pulumi/fleet.export.json",
  "pulumi/fleet.preview.json",
];
const expected = identities(checked("pulumi/fleet.export.json").findings);

it.each(FILES)("%s gives one finding for each planted fault, with the same fingerprint", (file) => {
  const { findings } = checked(file);
  expect(findings.map(({ level, rule, waiveAs }) => `${level} ${rule} ${waiveAs}`).sort()).toEqual([
    "mandatory address-conflict general",
    "mandatory anti-affinity vsphere-batch",
    "mandatory cidr-overlap vsphere-apps",
    "mandatory cidr-private vsphere-batch",
    "mandatory control-plane-ha metal-edge",
    "mandatory taint-effect gpu",
    "mandatory version-format metal-edge",
  ]);
  expect(identities(findings)).toEqual(expected);
});

it.each(FILES)("with %s last, the last declaration takes the place of all the others", (last) => {
  const files = [...FILES.filter((file) => file !== last), last];
  const { resources, findings, unjudged } = checked(...files);
  expect(resources.map(({ file }) => file)).toEqual(Array(11).fill(files.findLast((one) => !/state|export/.test(one))));
  expect(unjudged.map(({ reason }) => reason)).toEqual(Array(44).fill("superseded"));
  expect(identities(findings)).toEqual(expected);
});
