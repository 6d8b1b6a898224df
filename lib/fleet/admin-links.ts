import { ownName, type AdminLink } from "../changes/cluster-name";
import { DeclarationIndex } from "../changes/declaration-index";
import { compareIdentity, inOneProject, type Declaration } from "../changes/identity";
import { isManaged, manages } from "../model/cluster-facts";
import type { Platform } from "../model/resource-types";
import type { FleetSettings } from "./settings";
import { matchesGlob } from "../util/glob";
import { NearestFiles } from "../util/nearest-files";
import { getOrCreate, groupBy } from "../util/objects";

/** Finds the admin cluster of a user cluster whose file names none, or whose membership goes by another name. */
export class AdminLinks {
  private readonly managers: Map<Platform, Declaration[]>;
  private readonly byName = new Map<string, Declaration[]>();
  private readonly stated: DeclarationIndex<Declaration>;
  private readonly distinct = new Map<readonly Declaration[], Declaration[]>();
  private readonly byFolder = new Map<Platform, NearestFiles<Declaration>>();

  /** `others` count for what they say of links alone: superseded declarations and claimed entries. */
  constructor(
    inSight: readonly Declaration[],
    others: readonly Declaration[],
    private readonly option: NonNullable<FleetSettings["admins"]> = {},
  ) {
    const all = [...inSight, ...others];
    const managers = inSight.filter(({ model }) => manages(model));
    this.managers = groupBy(managers, ({ model }) => model.platform);
    const needsLinks = all.some(
      ({ model, identity: { name } }) =>
        !model.dialect.throughProvider || (manages(model) && (model.resource.cloud?.membership ?? name) !== name),
    );
    this.stated = new DeclarationIndex(
      needsLinks ? all.filter((one) => one.model.kind === "user" && statedAdminOf(one) !== undefined) : [],
    );
    if (!needsLinks) return;

    const index = new DeclarationIndex(managers);
    for (const one of all.filter(({ model }) => manages(model))) {
      const manager = index.has(one) ? one : index.alike(one)[0];
      for (const name of new Set([one.identity.name, one.identity.alias, one.model.resource.cloud?.membership]))
        if (manager && name !== undefined)
          getOrCreate(this.byName, `${one.model.platform}/${name}`, () => []).push(manager);
    }
  }

  linked(one: Declaration): Declaration {
    const admin = isManaged(one.model) && !one.admin ? this.linkOf(one) : undefined;
    return admin ? { ...one, admin } : manages(one.model) ? asAssumable(one) : one;
  }

  private linkOf(user: Declaration): AdminLink | undefined {
    const { dialect, platform, parent } = user.model;
    if (!dialect.isOwnFormat) {
      const name = statedAdminOf(user);
      const manager = name === undefined ? undefined : this.managerCalled(name, user);
      const isRenamed =
        manager &&
        manager.identity.name !== parent.peek?.name &&
        inOneProject(manager.identity, user.identity) !== false;
      return isRenamed ? { name: ownName(manager) } : undefined;
    }
    const name = [user, ...this.stated.alike(user)].map(statedAdminOf).find(Boolean) ?? this.optionFor(user);
    if (name !== undefined) {
      const manager = this.managerCalled(name, user);
      const { projectId } = user.identity;
      return {
        name: (manager && ownName(manager)) ?? {
          platform,
          name,
          projectId,
          projectNumber: undefined,
          location: undefined,
        },
      };
    }
    const [only, second] = this.firstTwoOf(this.managersNear(user));
    if (second) return { name: undefined };
    const own = only && inOneProject(only.identity, user.identity) !== false ? ownName(asAssumable(only)) : undefined;
    return own && { name: own, assumed: only };
  }

  private optionFor({ identity: { name } }: Declaration): string | undefined {
    const matches = (globs: readonly string[]): boolean =>
      name !== undefined && globs.some((glob) => matchesGlob(glob, name));
    return Object.entries(this.option).find(([, globs]) => matches(globs))?.[0];
  }

  /** Finds the admin cluster of this name in the user cluster's project, or else the only one of this name. */
  private managerCalled(name: string, { model, identity }: Declaration): Declaration | undefined {
    const namesakes = this.byName.get(`${model.platform}/${name}`) ?? [];
    const [first] = namesakes;
    const isOnly = first && namesakes.every((other) => compareIdentity(other, first) !== "different");
    return namesakes.find((one) => inOneProject(one.identity, identity)) ?? (isOnly ? first : undefined);
  }

  /** Gives those of the nearest folder that has any. Where that has all that are declared, the inventory's count too. */
  private managersNear({ model: { platform, resource } }: Declaration): readonly Declaration[] {
    const all = this.managers.get(platform) ?? [];
    const folders = getOrCreate(
      this.byFolder,
      platform,
      () => new NearestFiles(all, ({ model }) => model.resource.file),
    );
    const near = folders.nearestTo(resource.file);
    return near.length > 0 && near.length < folders.size ? near : all;
  }

  /** Gives the first two that are not one cluster. A declaration stands for it rather than an inventory entry. */
  private firstTwoOf(all: readonly Declaration[]): Declaration[] {
    return getOrCreate(this.distinct, all, () => {
      const first = all.find(({ model }) => !model.resource.entry) ?? all[0];
      const second =
        first &&
        all.find(
          (other) => other !== first && !(other.origin !== first.origin && compareIdentity(other, first) === "same"),
        );
      return [first, second].filter((one) => one !== undefined);
    });
  }
}

/** A link that is assumed goes to a file, and so needs no name, which may be a placeholder. */
function asAssumable(manager: Declaration): Declaration {
  return manager.model.dialect.isOwnFormat && !ownName(manager) ? { ...manager, isWiredTo: true } : manager;
}

function statedAdminOf({ model }: Declaration): string | undefined {
  return model.resource.cloud?.admin ?? model.parent.peek?.name;
}
