import { label } from "../../lib/model/naming";
import type { Model } from "../../lib/model/read";
import type { Checks, Context, Subject } from "../../lib/rule/rule";
import type { Version } from "../../lib/google/version";

export interface Running {
  readonly version: Version;
  /** Holds the version for a message, with its owner where that is another resource. */
  readonly named: string;
  readonly related: readonly Subject[];
}

type VersionCheck = (resource: Model, running: () => Running | undefined, context: Context<unknown>) => void;

/**
 * Runs a check against the version that a resource runs: its own or, for a pool without one, its cluster's. The
 * version is read only on request, so that an unknown one counts as not checked only where it matters.
 */
export function atRunningVersion(check: VersionCheck): Required<Pick<Checks<unknown>, "resource" | "poolOf">> {
  const versionOf = (owner: Model, whose: string) => (): Running | undefined => {
    const version = owner.version.known;
    return version && { version, named: `${version}${whose}`, related: [owner.version] };
  };
  return {
    resource(resource, context) {
      check(resource, versionOf(resource, ""), context);
    },
    poolOf(pool, cluster, context) {
      if (pool.version.state === "absent")
        check(pool, versionOf(cluster, `, the version of ${label(cluster)}`), context);
    },
  };
}
