import type { Conditions } from "../condition";

/** A cluster meets the issue by its version, and by one of the conditions if there are any. */
export interface KnownIssue extends Conditions {
  /** This goes into the fingerprint, so it must never change. It is the entry's anchor on Google's page, or else its versions. */
  readonly id: string;
  readonly platform: "vmware" | "bare-metal";
  /** It is left out where admin and user clusters are both affected. */
  readonly kind?: "admin" | "user";
  /** This is a semver range of the cluster's version after the change. A version with `-gke.N` stands for that build alone. */
  readonly versions: string;
  /** This continues "On VERSION, ". */
  readonly problem: string;
  /** This is a whole sentence. */
  readonly workaround?: string;
  readonly link?: string;
  /** Google says that the operation fails for this setting and version, so it blocks. */
  readonly fails?: true;
  /** It has no condition, and is too mild or too widespread for `check`. Only `upgrade` names it. */
  readonly onlyInRoutes?: true;
  /** The config added it. */
  readonly isAdded?: true;
}

/** A row leaves its platform and its link to its page. Without an anchor, its versions are its id. */
export type IssueRow = Omit<KnownIssue, "id" | "platform" | "link" | "isAdded"> & {
  readonly anchor?: string;
  readonly id?: string;
};

export function onPage(platform: KnownIssue["platform"], page: string, rows: readonly IssueRow[]): KnownIssue[] {
  return rows.map(({ anchor, ...row }) => ({
    id: anchor ?? row.versions,
    platform,
    link: anchor ? `${page}#${anchor}` : page,
    ...row,
  }));
}
