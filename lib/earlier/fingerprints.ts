import type { Field } from "../model/field";
import { patternedName } from "../model/naming";
import type { Model } from "../model/read";
import type { Resource } from "../model/resource";
import { quote } from "../util/printable";
import { involvedIn, type DraftFinding, type Unchecked } from "../findings/draft";
import type { Hasher } from "../findings/fingerprint";
import type { Hashers } from "../findings/hashers";

// Users have stored the fingerprints of earlier releases. All that is known of how those were made is here.

/** A fingerprint of `not-checked` was made of the inputs that these rules needed, and those that a user's own did. */
const FIRST_RULES = new Set(
  `address-conflict address-pools address-syntax address-unique admin-cluster-match admin-users annotations
  anti-affinity auto-repair autoscaler-headroom autoscaling bgp-peers binary-authorization cidr-overlap
  cidr-private cidr-size cidr-syntax cloud-services cluster-deletion cluster-replacement cluster-type
  control-plane-ha control-plane-replicas deletion-protection dns-ntp endpoints fleet hostnames image-type
  immutable-fields ingress-vip-in-pool known-issues labels load-balancer-mode load-balancer-ports
  load-balancer-resilience machine-size maintenance-drain max-pods-per-node names new-cluster node-settings
  node-subnet non-root-login not-checked platform-version pod-addressing pod-capacity proxy references
  required-fields reserved-ranges risky-ranges scale-limits seesaw skipped-preflight static-ip-capacity
  taint-effect taint-syntax topology-domains upgrade-path vcenter version-allowed version-deprecations
  version-features version-format version-skew version-supported vip-subnet worker-count`.split(/\s+/),
);
/** An input that only these needed counted where there was no other. */
const LATER_RULES = new Set(
  "address-plan field-types field-values known-failures unknown-keys vip-placement".split(" "),
);

/** Gives a finding the hashes that earlier releases made of it. They may hold secrets, and are only ever looked up. */
export class EarlierFingerprints {
  private readonly withSecrets: Hashers;
  /** The first releases took a generated name as it was, knew no wired link, and held a version whole. */
  private readonly first: Hasher;

  constructor(
    today: Hashers,
    private readonly modelOf: (resource: Resource) => Model | undefined,
  ) {
    this.withSecrets = today.inStyle({ holdsSecrets: true, coversMinors: true });
    this.first = this.withSecrets.hasher(
      (model) => ({
        name: patternedName(model),
        cluster: model.kind === "pool" && !model.resource.wiredParent ? model.parent.peek?.name : undefined,
      }),
      { holdsSecrets: true, coversMinors: false },
    );
  }

  /** Gives each hasher with the draft as it would have been given to that. */
  of(rule: string, draft: DraftFinding): { hasher: Hasher; draft: DraftFinding }[] {
    const hashers = [this.withSecrets.current, this.first, ...this.withSecrets.othersFor(involvedIn(draft))];
    const drafts = draft.unchecked ? withNeededInputs(draft, draft.unchecked) : [withWholeKey(rule, draft)];
    return drafts
      .flatMap((one) => [...new Set([one, this.withProjectField(one)])])
      .flatMap((one) => hashers.map((hasher) => ({ hasher, draft: one })));
  }

  /** Gives the texts that may stand for a resource in a stored baseline. */
  marksOf(resource: Resource): string[] {
    return [this.withSecrets.current.markOf(resource)];
  }

  /** A placeholder for a file's project went by the API's field. */
  private withProjectField(draft: DraftFinding): DraftFinding {
    const { fields, hashed = fields } = draft;
    const named = hashed.map((field): Field<unknown> => {
      const project = field.gap && this.modelOf(field.resource)?.project;
      return project && project.path === field.path ? project : field;
    });
    return named.every((field, index) => field === hashed[index]) ? draft : { ...draft, hashed: named };
  }
}

/** The waiver may have been written under any of the rules that are not ours, under none, or before one of them came. */
function withNeededInputs(draft: DraftFinding, inputs: readonly Unchecked[]): DraftFinding[] {
  const ids = new Set(inputs.flatMap(({ rules }) => [...rules]));
  const others = [...ids].filter((id) => !FIRST_RULES.has(id) && !LATER_RULES.has(id));
  const choices = [others, [], ...others.map((added) => others.filter((id) => id !== added))];
  return choices.flatMap((own) => {
    const neededBy = (counts: (id: string) => boolean): Unchecked[] =>
      inputs.filter(({ rules }) => rules.size === 0 || [...rules].some(counts));
    const earlier = neededBy((id) => FIRST_RULES.has(id) || own.includes(id));
    const needed = earlier.length > 0 ? earlier : neededBy((id) => LATER_RULES.has(id));
    return needed.length > 0 ? { ...draft, hashed: [...new Set(needed.map(({ field }) => field))] } : [];
  });
}

/** The path of an unknown key held the key, even in a section of credentials. */
function withWholeKey(rule: string, draft: DraftFinding): DraftFinding {
  const { peek: key } = draft.fields[0];
  const above = rule === "unknown-keys" ? /^(.*)\[\(sensitive\)\]$/.exec(draft.aspect ?? "")?.[1] : undefined;
  if (above === undefined || typeof key !== "string") return draft;
  return { ...draft, aspect: /^\w+$/.test(key) ? `${above}${above && "."}${key}` : `${above}[${quote(key)}]` };
}
