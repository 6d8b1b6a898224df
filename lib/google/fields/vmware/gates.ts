import type { Condition } from "../../condition";
import type { Minor } from "../../version";
import { oneOf, type Gate, type Row } from "../row";

/** From `closedFrom` no new cluster may have the value, and from `removedFrom` no upgraded one may either. */
export function retired(
  name: string,
  value: Gate["value"],
  [closedFrom, removedFrom]: [Minor, Minor],
  fix: string,
): Gate[] {
  return [
    {
      rule: "version-features",
      value,
      when: (it) => it.isOn(`>=${removedFrom}.0`),
      fault: `${name} is refused from ${removedFrom}, and the cluster is on {version}`,
      fix,
    },
    {
      rule: "new-cluster",
      value,
      when: (it) => it.isOn(`>=${closedFrom}.0 <${removedFrom}.0`),
      fault: `${name} is refused for a new cluster on {version}, and for any from ${removedFrom}`,
      fix,
    },
  ];
}

const hasCgroupV2: Condition = (it) => it.isOn(">=1.28.0");

function removedImage(value: string, lastOn: Minor, next?: string, applies: Condition = () => true): Gate[] {
  const common = {
    value,
    isOfRelease: true,
    successor: next === undefined ? undefined : { value: next, when: hasCgroupV2 },
  } as const;
  return [
    {
      ...common,
      rule: "image-type",
      when: (it) => applies(it) && it.isOn(`>${lastOn}`),
      fault: `image type {value} was removed after ${lastOn}, and is not in {version}`,
      fix: `Use ${next ?? "a Linux image"}.`,
    },
    {
      ...common,
      rule: "version-deprecations",
      when: (it) => it.isOn(lastOn),
      fault: "image type {value} is removed in the minor after {version}",
      fix: `Move to ${next ?? "a Linux image"} before that upgrade.`,
    },
  ];
}

export function imageType(kind: "admin" | "pool"): Pick<Row, "type" | "gates" | "rule"> {
  const gates: Gate[] = [
    // Only admin clusters from before the API could run `ubuntu`.
    ...removedImage("ubuntu", "1.12", "ubuntu_cgv2", (it) => kind === "pool" || !it.throughProvider),
    ...(kind === "pool" ? removedImage("windows", "1.32") : []),
    ...removedImage("ubuntu_containerd", "1.34", "ubuntu_cgv2"),
    ...removedImage("cos", "1.34", "cos_cgv2"),
    ...["ubuntu_cgv2", "cos_cgv2"].map((value): Gate => ({
      rule: "image-type",
      value,
      when: (it) => it.isOn("<1.28.0"),
      fault: "image type {value} exists from 1.28, and is not in {version}",
      fix: "Use ubuntu_containerd or cos.",
      isOfRelease: true,
    })),
    ...["cos", "cos_cgv2"].map((value): Gate => ({
      rule: "version-features",
      value,
      when: (it) => it.isAdvancedPreview,
      fault: "image type {value} is not available: {cluster} is advanced and on 1.31",
      fix: "Use ubuntu_cgv2 or ubuntu_containerd.",
    })),
  ];
  const words = [
    "ubuntu_cgv2",
    "cos_cgv2",
    "ubuntu_containerd",
    "cos",
    "ubuntu",
    ...(kind === "pool" ? ["windows"] : []),
  ];
  return { type: oneOf(...words), gates, rule: "image-type" };
}
