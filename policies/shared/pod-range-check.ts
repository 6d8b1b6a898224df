import type { Model } from "../../lib/model/read";

export const SKIP_POD_RANGE_CHECK = "baremetal.cluster.gke.io/skip-pod-cidr-size-check";

export function skipsCheck({ platform, annotations }: Model): boolean {
  return (
    platform === "bare-metal" && annotations.items.some(({ peek: value }) => value?.key.peek === SKIP_POD_RANGE_CHECK)
  );
}
