import { docs, pages } from "../../sources";
import {
  email,
  flag,
  former,
  from,
  integer,
  listOf,
  matching,
  NO_STATED_FAILURE,
  oneOrMore,
  secret,
  section,
  spelt,
  text,
  type PageRows,
} from "../row";

const fixed = (about: string, type = text): PageRows[string] => ({ type, about, change: "never" });
const TEMPLATE = docs.bareMetal("reference/cluster-config");
const OPTIONAL = "the generated file requires it, and the reference calls it optional";
const withAnUpgrade = { change: "with an upgrade" } as const;

export const securityRows = from(pages.bmctlReference, {
  "spec.authentication": {
    type: oneOrMore(section),
    about: "The identity providers.",
  },
  "spec.authentication[].proxy": former(secret),
  "spec.authentication[].oidc.issuerURL": { ...fixed("Where authorization requests go, by HTTPS."), rule: "endpoints" },
  "spec.authentication[].oidc.kubectlRedirectURL": {
    ...fixed("Where kubectl is sent after authorization."),
    rule: "endpoints",
  },
  "spec.authentication[].oidc.clientID": {
    ...fixed("The client that asks the provider."),
    required: { doubt: OPTIONAL },
    source: TEMPLATE,
  },
  "spec.authentication[].oidc.clientSecret": fixed("That client's secret.", secret),
  "spec.authentication[].oidc.certificateAuthorityData": {
    ...fixed(
      "The certificate of the provider's authority, as PEM in base64.",
      matching(/^[\w+/=\s]+$/, "a PEM certificate in base64"),
    ),
    required: { when: (it) => it.is("spec.authentication[].oidc.deployCloudConsoleProxy", true), doubt: OPTIONAL },
    source: TEMPLATE,
  },
  "spec.authentication[].oidc.deployCloudConsoleProxy": {
    ...fixed("Lets the console reach a provider that is not public.", flag),
    default: false,
  },
  "spec.authentication[].oidc.username": { ...fixed("The claim that gives the user's name."), default: "sub" },
  "spec.authentication[].oidc.usernamePrefix": fixed("What is put before each user's name."),
  "spec.authentication[].oidc.group": fixed("The claim that gives the user's groups."),
  "spec.authentication[].oidc.groupPrefix": fixed("What is put before each group's name."),
  "spec.authentication[].oidc.scopes": fixed("Further scopes, with commas between them."),
  "spec.authentication[].oidc.extraParams": fixed(
    "Further parameters for the provider, with commas between them.",
    secret,
  ),
  "spec.authentication[].oidc.proxy": fixed("The proxy on the way to the provider.", secret),
  ...Object.fromEntries(
    ["name", "ldap", "saml", "google", "azureAD"].map((key) => [`spec.authentication[].${key}`, former()]),
  ),

  "spec.clusterSecurity.enableSeccomp": {
    type: flag,
    about: "Runs containers under the runtime's default seccomp profile.",
    default: true,
    ...withAnUpgrade,
  },
  "spec.clusterSecurity.enableRootlessContainers": {
    type: flag,
    about: "Runs the system's containers as a user other than root.",
    default: true,
    ...withAnUpgrade,
  },
  "spec.clusterSecurity.startUIDRangeRootlessContainers": {
    type: integer(1000, 57000),
    about: "The first of the 3,000 user ids of those containers.",
    default: 2000,
    ...withAnUpgrade,
    rule: "node-settings",
  },
  "spec.clusterSecurity.authorization.clusterAdmin.gcpAccounts": {
    type: listOf(email),
    about: "The accounts that administer the cluster.",
    feeds: ["securityConfig"],
    doubt: NO_STATED_FAILURE,
  },
  "spec.binaryAuthorization.evaluationMode": {
    // Google's guide has both words for off.
    type: spelt({
      DISABLED: "DISABLED",
      DISABLE: "DISABLED",
      PROJECT_SINGLETON_POLICY_ENFORCE: "PROJECT_SINGLETON_POLICY_ENFORCE",
    }),
    about: "Whether images must pass the project's Binary Authorization policy.",
    api: "binaryAuthorization.evaluationMode",
    default: "DISABLED",
    source: docs.bareMetal("how-to/binary-authorization-policy"),
  },
});
