import { isDeepStrictEqual } from "node:util";
import { withObjectRead } from "../inputs/kubernetes";
import { asLeaving, asReplaced, asUpdated, type StateRecord } from "../inputs/pulumi/records";
import { readModel } from "../model/read";
import { UNREADABLE, type Resource } from "../model/resource";
import { getOrCreate, once } from "../util/objects";
import { declarationOf, inOneProject, type Declaration } from "./identity";
import { cluesOf, forcesReplacement, mayShareAPlace, replacingFields } from "./replacements";
import { runsOn } from "./status";

/** This is a resource as Pulumi shows it to a policy. */
export interface Declared {
  readonly resource: Resource;
  /** Holds the URN under which Pulumi found it in the state, where that is another. */
  readonly aliases: readonly string[];
  readonly ignoreChanges?: readonly string[];
}

/** Holds what only the end of the stack shows. */
export interface Ending {
  /** Holds the URNs of all that the stack has after the change. */
  readonly staying: ReadonlySet<string>;
  /** Holds the URNs of what was imported. Left out, that cannot be told. */
  readonly imported?: ReadonlySet<string>;
  /** Says why a resource that is missing may still be there. */
  readonly absenceDoubt?: string;
}

export const MAY_BE_IMPORTED = "Pulumi does not tell a policy whether it is created or imported";

/** Works out what a change does to each resource, from the state that its stack had before. */
export class Past {
  private readonly records: Map<string, StateRecord>;
  private readonly claimed = new Set<string>();

  constructor(
    records: readonly StateRecord[],
    private readonly isPreview: boolean,
    private readonly mayBeTargeted = false,
  ) {
    this.records = new Map(records.map((one) => [one.resource.id, one]));
  }

  /** Takes the secrets from a later export. By then an update has overwritten the records of what has arrived. */
  reveal(decrypted: readonly StateRecord[]): void {
    for (const one of decrypted) {
      const { id } = one.resource;
      if (this.records.has(id) && (this.isPreview || !this.claimed.has(id))) this.records.set(id, one);
    }
  }

  hasSecrets(declared: Declared): boolean {
    return holdsSecret(this.recordOf(declared)?.resource.props);
  }

  /** Tells whether a secret hides which cloud resource it was. */
  hasSecretIdentity(declared: Declared): boolean {
    const old = declarationFor(this.recordOf(declared)?.resource);
    return old !== undefined && replacingFields(old.model).some(({ gap }) => gap === "secret");
  }

  /** Gives the resource with its change, where it has a past. */
  withChange(declared: Declared): Resource | undefined {
    const record = this.recordOf(declared);
    const [first, second] = record ? stepsOf(declared, record, this.mayBeTargeted) : [];
    return second ? { ...second, fate: "replaced", predecessor: first } : first;
  }

  /** Gives the resource with as much of its change as can be told before the rest of the stack has come. */
  onArrival(declared: Declared): Resource {
    const record = this.recordOf(declared);
    if (record) this.claimed.add(record.resource.id);
    const { resource } = declared;
    // The end of an update comes after its deletions, which is too late to stop a rename.
    const changed = this.withChange(declared) ?? (this.isPreview ? undefined : this.asRenamed(resource));
    return changed ?? { ...resource, fate: "created", changeDoubt: MAY_BE_IMPORTED };
  }

  /** Gives the URNs of the resources that the stack no longer has. */
  missing(staying: ReadonlySet<string>): string[] {
    return [...this.records.keys()].filter((urn) => !this.claimed.has(urn) && !staying.has(urn));
  }

  /** Gives a resource that the change passes over, as under `--target`. */
  untouched(urn: string): Resource | undefined {
    const record = this.claimed.has(urn) ? undefined : this.records.get(urn);
    return record && { ...record.running([]).resource, fate: "kept" };
  }

  /** Gives the whole change, as a preview's JSON would. */
  atEnd(all: readonly Declared[], { staying, imported, absenceDoubt }: Ending): Resource[] {
    const declared = all.flatMap((one): Resource | Resource[] => {
      const [{ resource }, record] = [one, this.recordOf(one)];
      if (record) return stepsOf(one, record, this.mayBeTargeted);
      if (imported?.has(resource.id)) return { ...resource, fate: "kept" };
      return { ...resource, fate: "created", changeDoubt: imported ? undefined : MAY_BE_IMPORTED };
    });
    const leaving = this.missing(staying).flatMap((urn) => this.records.get(urn) ?? []);
    return [...declared, ...leaving.map((record) => asLeaving(record, absenceDoubt))];
  }

  private recordOf({ resource, aliases }: Declared): StateRecord | undefined {
    return [resource.id, ...aliases].map((urn) => this.records.get(urn)).find(Boolean);
  }

  /**
   * A new cluster that has the cloud name or the VIP of an old one is wrong whether or not the old one is still to come.
   * Only if that runs on may the new one be its import.
   */
  private asRenamed(resource: Resource): Resource | undefined {
    const one = declarationFor(resource);
    if (!one || one.model.kind === "pool") return undefined;
    const found = provingCluesOf(one)
      .flatMap((clue) => this.byClue().get(clue) ?? [])
      .find(({ record, old }) => !this.claimed.has(record.resource.id) && mayShareAPlace(one, old));
    if (!found) return undefined;
    const mayRunOn = found.record.isRetained || runsOn(found.old.model);
    const [predecessor] = [asLeaving(found.record, mayRunOn ? MAY_BE_IMPORTED : undefined)].flatMap(withObjectRead);
    return { ...resource, fate: "replaced", predecessor, changeDoubt: MAY_BE_IMPORTED };
  }

  private readonly byClue = once(() => {
    const byClue = new Map<string, { record: StateRecord; old: Declaration }[]>();
    for (const record of this.records.values()) {
      const old = declarationFor(record.resource);
      if (old) for (const clue of provingCluesOf(old)) getOrCreate(byClue, clue, () => []).push({ record, old });
    }
    return byClue;
  });
}

function provingCluesOf(one: Declaration): string[] {
  const [, cloudName, , vip] = cluesOf(one);
  return [cloudName, vip].filter((clue) => clue !== undefined);
}

function declarationFor(resource: Resource | undefined): Declaration | undefined {
  const [read] = resource ? [resource].flatMap(withObjectRead) : [];
  const model = read && readModel(read);
  return model && declarationOf(model);
}

function stepsOf(
  { resource: given, ignoreChanges = [] }: Declared,
  record: StateRecord,
  mayBeTargeted: boolean,
): Resource[] {
  const { resource: old, isTainted } = record;
  const resource = { ...given, isChangeInferred: true };
  const inPlace = { ...resource, cloud: old.cloud };
  const isSame = resource.defaultProject === old.defaultProject && isDeepStrictEqual(resource.props, old.props);
  if (isSame && !isTainted) {
    if (!record.running(ignoreChanges).hasDrifted) return [{ ...inPlace, fate: "kept" }];
    return [{ ...asUpdated(inPlace, record, ignoreChanges), ...(mayBeTargeted && { changeDoubt: MAY_BE_UNTARGETED }) }];
  }
  // Pulumi shows an unchanged resource in the same way whether or not it is within `--target`.
  if (isSame) return asReplaced(resource, { ...record, resource: { ...old, changeDoubt: MAY_BE_UNTARGETED } }, []);
  const [before, after] = [declarationFor(old), declarationFor(resource)];
  if (!isTainted && !(before && after && isReplacement(before, after)))
    return [asUpdated(inPlace, record, ignoreChanges)];
  // The provider's project is no input of the resource, so no field would show that it has changed.
  const movesProject = before && after && inOneProject(before.identity, after.identity) === false;
  return asReplaced(resource, record, movesProject ? ["project"] : []);
}

const MAY_BE_UNTARGETED = "it stays as it is if it is outside --target";

function isReplacement(before: Declaration, after: Declaration): boolean {
  if (after.model.dialect.throughProvider) return forcesReplacement(before, after);
  // Kubernetes knows an object by its name.
  const [old, name] = [before.identity.name, after.identity.name];
  return old !== undefined && name !== undefined && old !== name;
}

function holdsSecret(value: unknown): boolean {
  return (
    value === UNREADABLE || (typeof value === "object" && value !== null && Object.values(value).some(holdsSecret))
  );
}
