import type { Condition } from "../../condition";
import { pages } from "../../sources";
import {
  CURRENT,
  former,
  from,
  keyPath,
  matching,
  NO_STATED_FAILURE,
  secret,
  type Limit,
  type PageRows,
  type Requirement,
  type Row,
  type Rows,
} from "../row";

/** The admin and the user cluster's references have most of their sections in common. */
export type FileKind = "admin" | "user";

export function reference(kind: FileKind, rows: PageRows): Rows {
  return from(kind === "admin" ? pages.vmwareAdminConfig : pages.vmwareUserConfig, rows);
}

/** With topology domains or prepared secrets, the settings and keys that a file otherwise needs are kept elsewhere. */
export const isWithoutDomains: Condition = (it) => it.isOn(CURRENT) && it.hasTopologyDomains === false;
export const namesItsKeyFiles: Condition = (it) =>
  it.isOn(CURRENT) && it.lacks("preparedSecrets.namespace") && it.isNot("preparedSecrets.enabled", true);

export const KEY_FILE: Requirement = {
  when: namesItsKeyFiles,
  doubt: "the file names no key at all, so its paths may be filled in later",
  certainWhen: (it) => it.namesKeyFiles,
};

/** Topology domains exclude prepared secrets, so there the file is the one to keep. */
const BESIDE_PREPARED_SECRETS: Limit = {
  when: (it) =>
    (it.is("preparedSecrets.enabled", true) || it.has("preparedSecrets.namespace")) && it.hasTopologyDomains === false,
  fault: "with prepared secrets this file is not needed",
  doubt: NO_STATED_FAILURE,
};

function preparedSecret(path: string, what: string): PageRows {
  return {
    [`${path}.secretRef.version`]: {
      type: matching(/^(?:\d+|latest)$/, 'a whole number or "latest"'),
      about: `The version of the prepared secret that holds ${what}.`,
      default: "latest",
      limits: [
        {
          when: namesItsKeyFiles,
          fault: "a prepared secret is named, and preparedSecrets is not set",
          doubt: NO_STATED_FAILURE,
        },
      ],
    },
  };
}

export function credentials(
  path: string,
  what: string,
  required?: Row["required"],
  limits = [BESIDE_PREPARED_SECRETS],
): PageRows {
  return {
    [`${path}.credentials.fileRef.path`]: {
      type: keyPath,
      about: `The credentials file that holds ${what}.`,
      required,
      limits,
    },
    [`${path}.credentials.fileRef.entry`]: { type: keyPath, about: "The name of the entry in that file.", required },
    [`${path}.credentials.username`]: former(secret),
    [`${path}.credentials.password`]: former(secret),
    ...preparedSecret(`${path}.credentials`, what),
  };
}

export function serviceAccountKey(path: string, what: string, required?: Row["required"]): PageRows {
  return {
    [`${path}Path`]: {
      type: keyPath,
      about: `The key file of the ${what} service account.`,
      required,
      limits: [BESIDE_PREPARED_SECRETS],
      formerKey: `${path.split(".").at(-1)}Path`.toLowerCase(),
    },
    ...preparedSecret(path, `the key of the ${what} service account`),
  };
}
