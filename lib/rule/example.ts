import type { Fate } from "../model/resource";
import type { Props } from "../util/objects";

export type SampleName =
  | "vmwareAdminCluster"
  | "vmwareCluster"
  | "vmwareNodePool"
  | "bareMetalAdminCluster"
  | "bareMetalCluster"
  | "bareMetalNodePool";

export type FileSampleName = "bmctlCluster" | "gkectlCluster";

/** Resources, each as changes to a valid sample. A key is a dotted path; a list stands for several resources. */
export type Scenario = Partial<Record<SampleName | FileSampleName, Props | Props[]>>;

export interface Example {
  readonly options?: Props;
  /** Holds the previous state, for a rule about changes. */
  readonly before?: Scenario;
  /** Holds the paths for which the failing change replaces its resource. */
  readonly replacedBy?: readonly string[];
  /** Holds what the failing change does to its resources, for a rule about creation or deletion. */
  readonly fate?: Fate;
  readonly fails: Scenario;
  readonly passes: Scenario;
  readonly passingFate?: Fate;
  /** Where a rule's verdict lies in its options, `passes` passes under these. */
  readonly passingOptions?: Props;
}
