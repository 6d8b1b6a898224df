import { pages } from "../../sources";
import {
  CURRENT,
  flag,
  former,
  httpsUrl,
  keyPath,
  NO_STATED_FAILURE,
  secret,
  section,
  text,
  type PageRows,
} from "../row";
import { reference } from "./shared";

const claim = (about: string): PageRows[string] => ({ type: text, about });

export const authenticationRows = reference("user", {
  "authentication.oidc": {
    type: section,
    about: "The OpenID Connect provider of an advanced cluster.",
    limits: [
      {
        when: (it) => it.isOn(CURRENT) && it.advanced === false,
        fault: "a cluster that is not advanced takes OIDC through its ClientConfig",
        doubt: NO_STATED_FAILURE,
      },
    ],
  },
  "authentication.oidc.issuerURL": { type: httpsUrl, about: "Where authorization requests go." },
  "authentication.oidc.kubectlRedirectURL": {
    type: text,
    about: "Where kubectl is sent after authorization.",
    required: {
      when: (it) => it.isOn(CURRENT) && it.has("authentication.oidc.issuerURL"),
      doubt: "the reference demands it only of an advanced cluster",
      certainWhen: (it) => it.advanced,
    },
  },
  "authentication.oidc.clientID": claim("The client that asks the provider."),
  "authentication.oidc.clientSecret": former(secret),
  "authentication.oidc.username": claim("The claim that gives the user's name."),
  "authentication.oidc.usernamePrefix": claim("What is put before each user's name."),
  "authentication.oidc.group": claim("The claim that gives the user's groups."),
  "authentication.oidc.groupPrefix": claim("What is put before each group's name."),
  "authentication.oidc.scopes": claim("Further scopes, with commas between them."),
  "authentication.oidc.extraParams": {
    type: secret,
    about: "Further parameters for the provider, with commas between them.",
  },
  "authentication.oidc.deployCloudConsoleProxy": {
    type: { ...flag, mayBeQuoted: true },
    about: "Lets the console reach a provider that is not public.",
    default: false,
  },
  "authentication.oidc.caPath": {
    type: keyPath,
    about: "The certificate of the provider's authority.",
    // Releases before 1.28 had a field of this name too.
    versions: "<1.28.0 || >=1.32.800 <1.33.0 || >=1.33.400 <1.34.0 || >=1.34.100",
  },
  "authentication.sni.certPath": {
    type: keyPath,
    about: "A further serving certificate for the API server.",
    required: { doubt: NO_STATED_FAILURE },
    limits: [
      {
        when: (it) => it.isOn("<1.28.0") && it.is("enableControlplaneV2", true),
        fault: "Controlplane V2 takes a further certificate from 1.28",
      },
    ],
    source: pages.vmwareKnownIssues,
    change: "never",
  },
  "authentication.sni.keyPath": { type: keyPath, about: "The private key of that certificate.", change: "never" },
});
