import { GlobIndex, hasWildcard, matchesGlob } from "../util/glob";

/** Lists that are one network. It grows when a name turns out to match another list too. */
export interface Network {
  readonly lists: object[];
}

/** Applies the fleet option `sites`, in which each list of names or globs is one network. */
export class JoinedSites {
  private readonly index: GlobIndex<{ glob: string; list: object }>;
  private readonly networks = new Map<object, Network>();
  private readonly keys = new Map<string, object | undefined>();

  constructor(private readonly lists: readonly (readonly string[])[] = []) {
    const globs = lists.flatMap((list) => list.map((glob) => ({ glob, list })));
    this.index = new GlobIndex(globs, ({ glob }) => [glob]);
    for (const list of lists) this.networks.set(list, { lists: [list] });
    // Two lists that share a name are one network, whether or not that cluster is in sight.
    for (const { glob } of globs) if (!hasWildcard(glob)) this.siteKeyOf(glob);
  }

  /** Says where the addresses of the site of this name are kept, if it is joined to others. */
  siteKeyOf(name: string): { key: object; network: readonly object[] } | undefined {
    if (this.lists.length === 0) return undefined;
    if (!this.keys.has(name)) {
      const [first, ...others] = this.index
        .candidates([name])
        .flatMap(({ glob, list }) => (matchesGlob(glob, name) ? [list] : []));
      if (first) for (const other of others) this.join(first, other);
      this.keys.set(name, first);
    }
    const key = this.keys.get(name);
    return key && { key, network: this.networks.get(key)?.lists ?? [] };
  }

  private join(a: object, b: object): void {
    const [one, other] = [this.networks.get(a), this.networks.get(b)];
    if (!one || !other || one === other) return;
    const [larger, smaller] = one.lists.length < other.lists.length ? [other, one] : [one, other];
    for (const list of smaller.lists) {
      larger.lists.push(list);
      this.networks.set(list, larger);
    }
  }
}
