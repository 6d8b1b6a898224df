import type { Fleet } from "../fleet/fleet";
import { fingerprintName, originOf, writtenCluster } from "../changes/identity";
import { hasGeneratedName, patternedName, stableName } from "../model/naming";
import type { Model } from "../model/read";
import type { Resource } from "../model/resource";
import { getOrCreate } from "../util/objects";
import { Extents } from "./fingerprint";

/** This is one way to name resources in fingerprints. */
export interface Naming {
  readonly nameOf: (resource: Resource) => string;
  readonly extents: Extents;
}

/** The names that fingerprints are made of, and the other names that a stored waiver may have been written under. */
export class Namings {
  readonly current = this.naming((model) => this.nameWith(model, (one) => one.resource.knownByPath ?? stableName(one)));
  /** Earlier releases took a generated name as it was, knew no wired link, and held a version whole. */
  private readonly released = this.naming(
    (model) =>
      fingerprintName(model, patternedName, () => (model.resource.wiredParent ? undefined : writtenCluster(model))),
    false,
  );
  private readonly beforeDeployment = new Map<Model, Naming>();

  constructor(
    private readonly fleet: Fleet,
    private readonly modelOf: (resource: Resource) => Model | undefined,
  ) {}

  /** Gives the other namings that a finding about these resources may be waived under. */
  othersFor(resources: readonly Resource[]): Naming[] {
    const models = resources.flatMap((resource) => this.modelOf(resource) ?? []);
    const named = new Set(models.flatMap((model) => [model, this.clusterOf(model) ?? model]));
    // A name that is made from another resource's output was unknown until the first deployment.
    const withoutNameOf = (unnamed: Model): Naming =>
      getOrCreate(this.beforeDeployment, unnamed, () =>
        this.naming((model) => this.nameWith(model, (one) => (one === unnamed ? undefined : stableName(one)))),
      );
    return [this.released, ...[...named].slice(0, MOST_NAMES_TRIED).map(withoutNameOf)];
  }

  /** A pool goes by its cluster's name in the program wherever that cluster does, since a generated name changes. */
  private nameWith(model: Model, cloudNameOf: (model: Model) => string | undefined): string {
    const cluster = this.clusterOf(model);
    const isUnnamed = cluster && (hasGeneratedName(cluster) || cloudNameOf(cluster) !== stableName(cluster));
    return fingerprintName(
      model,
      cloudNameOf,
      isUnnamed ? () => cluster.resource.name ?? cluster.resource.id : undefined,
    );
  }

  /** Only a cluster of the same input counts, so that a fingerprint does not depend on what else is in sight. */
  private clusterOf(model: Model): Model | undefined {
    const cluster = model.kind === "pool" ? this.fleet.parentOf(model) : undefined;
    return cluster && originOf(cluster.resource) === originOf(model.resource) ? cluster : undefined;
  }

  private naming(nameOfModel: (model: Model) => string, byMinor = true): Naming {
    const names = new Map<Resource, string>();
    const nameOf = (resource: Resource): string =>
      getOrCreate(names, resource, () => {
        const model = this.modelOf(resource);
        return model ? nameOfModel(model) : (resource.name ?? resource.id);
      });
    return { nameOf, extents: new Extents(nameOf, byMinor) };
  }
}

const MOST_NAMES_TRIED = 4;
