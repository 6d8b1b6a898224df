import type { Minor } from "../google/version";
import type { Provider } from "./resource-types";

/** Holds what is true of all resources that one tool writes. Rules ask for these facts, and never for the tool. */
export interface Dialect {
  /** A provider sends it to the On-Prem API, whose limits therefore apply, and replaces it for some changes. */
  readonly throughProvider: boolean;
  /** It is what gkectl or bmctl reads. It has `native` fields, and names neither its admin cluster nor its location. */
  readonly isOwnFormat: boolean;
  /** The API listed it. It exists, and may have been made with any tool and settings that the API cannot show. */
  readonly isListed: boolean;
  /** @internal It has the API's fields that the Terraform provider and pulumi-gcp lack. */
  readonly hasAllApiFields: boolean;
  /** @internal From this minor a new VMware cluster is advanced unless it says otherwise. */
  readonly advancedFrom: Minor;
  /** @internal Says why a value may be unknown. */
  readonly unknownValue: string;
}

const PROVIDER: Dialect = {
  throughProvider: true,
  isOwnFormat: false,
  isListed: false,
  hasAllApiFields: false,
  advancedFrom: "1.33",
  unknownValue: "is unknown until apply",
};
const CLUSTER_FILE: Dialect = {
  ...PROVIDER,
  throughProvider: false,
  isOwnFormat: true,
  hasAllApiFields: true,
  advancedFrom: "1.32",
  unknownValue: "is a placeholder, or comes from a file that was not found",
};

export const DIALECTS: Readonly<Record<Provider, Dialect>> = {
  "pulumi-gcp": PROVIDER,
  terraform: PROVIDER,
  "google-native": { ...PROVIDER, hasAllApiFields: true },
  bmctl: CLUSTER_FILE,
  gkectl: CLUSTER_FILE,
  api: { ...PROVIDER, throughProvider: false, isListed: true, hasAllApiFields: true, unknownValue: "is not listed" },
};

/** Says how a field stands in a file whose spelling is not the model's. */
export interface Written {
  readonly path: string;
  /** It is undefined where the file leaves it out. */
  readonly written: unknown;
  /** Holds a value of the model as this field would spell it. */
  readonly spell?: (value: unknown) => unknown;
  /** The file has no place for it, so the path is that of the nearest block around it. */
  readonly isPlaceless?: boolean;
  /** Holds its document, and the way to it from that document's top. */
  readonly document: SourceDocument;
  readonly keys: readonly (string | number)[];
}

export interface SourceDocument {
  readonly file: string | undefined;
  /** This is the text of the whole file. */
  readonly text: string;
  /** Says which of the file's documents it is. */
  readonly index: number;
}

/** Leads from the model's keys back to the file that a resource was translated from. */
export type SourceLookup = (keys: readonly (string | number)[]) => Written;
