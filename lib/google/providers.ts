import generated from "./providers.json";

// `npm run generate` takes these from the SDKs' types and the Terraform provider's schema. Paths are the field table's.

interface Differences {
  /** The table has these fields, and the type does not. */
  readonly lacks: readonly string[];
  /** The type has these, and the table does not. */
  readonly adds: readonly string[];
}

interface ServerFields {
  /** The server chooses these where they are left out, and an update keeps its choice. */
  readonly filled: readonly string[];
  /** No user can set these. */
  readonly computed: readonly string[];
}

const { types, kinds } = generated as {
  types: Record<string, Differences | undefined>;
  kinds: Record<string, ServerFields | undefined>;
};

export function differencesOf(token: string): Differences {
  return types[token] ?? { lacks: [], adds: [] };
}

export function serverFieldsOf({ platform, kind }: { platform: string; kind: string }): ServerFields {
  return kinds[`${platform} ${kind}`] ?? { filled: [], computed: [] };
}

/** Tells whether the path is one of these, or lies below one. */
export function isWithin(path: string, paths: readonly string[]): boolean {
  return paths.some((one) => path.startsWith(one) && ["", ".", "["].includes(path.charAt(one.length)));
}
