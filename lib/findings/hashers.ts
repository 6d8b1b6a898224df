import { originOf } from "../changes/identity";
import type { Fleet } from "../fleet/fleet";
import type { Field } from "../model/field";
import { hasGeneratedName, stableName } from "../model/naming";
import type { Model } from "../model/read";
import type { Resource } from "../model/resource";
import { getOrCreate } from "../util/objects";
import { Hasher, type Places, type Style } from "./fingerprint";

/** Holds what a resource is called in its hashes. */
export interface NameParts {
  readonly name: string | undefined;
  /** Holds a pool's cluster. */
  readonly cluster: string | undefined;
  readonly hasPlace?: boolean;
}

const MOST_NAMES_TRIED = 4;

/** Holds the hasher of one style, and those for the other names that a resource had when a waiver was written. */
export class Hashers {
  readonly current: Hasher;
  private readonly beforeDeployment = new Map<Model, Hasher>();
  /** A pool in a file of its own has a project only while its cluster's file is in sight. */
  private readonly withoutClusterFiles: Hasher;

  constructor(
    private readonly fleet: Fleet,
    private readonly modelOf: (resource: Resource) => Model | undefined,
    private readonly style: Style,
    private readonly places: Places = new Map(),
  ) {
    const partsOf = (model: Model): NameParts =>
      this.partsOf(model, (one) => one.resource.knownByPath ?? stableName(one));
    this.current = this.hasher(partsOf);
    this.withoutClusterFiles = this.hasher((model) => ({ ...partsOf(model), hasPlace: !model.resource.clusterFile }));
  }

  inStyle(style: Style): Hashers {
    return new Hashers(this.fleet, this.modelOf, style, this.places);
  }

  /** Gives the other hashers that a finding about these resources may be waived under. */
  othersFor(resources: readonly Resource[]): Hasher[] {
    const models = resources.flatMap((resource) => this.modelOf(resource) ?? []);
    const named = new Set(models.flatMap((model) => [model, this.clusterOf(model) ?? model]));
    // A name that is made from another resource's output was unknown until the first deployment.
    const withoutNameOf = (unnamed: Model): Hasher =>
      getOrCreate(this.beforeDeployment, unnamed, () =>
        this.hasher((model) => this.partsOf(model, (one) => (one === unnamed ? undefined : stableName(one)))),
      );
    return [this.withoutClusterFiles, ...[...named].slice(0, MOST_NAMES_TRIED).map(withoutNameOf)].filter((hasher) =>
      resources.some((resource) => hasher.nameOf(resource) !== this.current.nameOf(resource)),
    );
  }

  /** The name holds only what a Pulumi policy sees too, so no id and no output. */
  hasher(partsOf: (model: Model) => NameParts, style = this.style): Hasher {
    const names = new Map<Resource, string>();
    const nameOf = (resource: Resource): string => {
      const [model, inSource] = [this.modelOf(resource), resource.name ?? resource.id];
      if (!model) return inSource;
      const { name = inSource, cluster, hasPlace = true } = partsOf(model);
      const place = [this.shown(model.project) ?? resource.defaultProject, this.shown(model.location)];
      return [model.platform, model.kind, ...(hasPlace ? place : ["", ""]), cluster, name].join("/");
    };
    return new Hasher((resource) => getOrCreate(names, resource, () => nameOf(resource)), style, this.places);
  }

  /** A pool goes by its cluster's name in the program wherever that cluster does, since a generated name changes. */
  private partsOf(model: Model, cloudNameOf: (model: Model) => string | undefined): NameParts {
    const cluster = this.clusterOf(model);
    const isUnnamed = cluster && (hasGeneratedName(cluster) || cloudNameOf(cluster) !== stableName(cluster));
    const written = model.kind === "pool" ? this.shown(model.parent)?.name : undefined;
    return { name: cloudNameOf(model), cluster: isUnnamed ? (cluster.resource.name ?? cluster.resource.id) : written };
  }

  private shown<T>({ peek, sensitive }: Field<T>): T | undefined {
    return sensitive && !this.style.holdsSecrets ? undefined : peek;
  }

  /** Only a cluster of the same input counts, so that a fingerprint does not depend on what else is in sight. */
  private clusterOf(model: Model): Model | undefined {
    const cluster = model.kind === "pool" ? this.fleet.parentOf(model) : undefined;
    return cluster && originOf(cluster.resource) === originOf(model.resource) ? cluster : undefined;
  }
}
