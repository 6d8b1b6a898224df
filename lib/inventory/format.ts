import type { output } from "zod";
import { resourceType } from "../model/resource-types";
import { zod } from "../rule/options";
import { isObject, once, type Props } from "../util/objects";

export const FORMAT_VERSION = 2;

export const fileSchema = once(() => {
  const z = zod();
  const text = z.string().optional();
  const time = z.iso.datetime({ offset: true });

  const entrySchema = z.strictObject({
    id: z.string(),
    type: z.string().refine((token) => resourceType(token) !== undefined, "is no gkeonprem type"),
    name: z.string().optional(),
    isAutoNamed: z.boolean().optional(),
    defaultProject: z.string().optional(),
    cloud: z.strictObject({ project: text, location: text, admin: text, alias: text, membership: text }).optional(),
    /** Says whether it records what runs or what was wanted. `version-1` also has only that format's fields. */
    source: z.enum(["state", "declaration", "version-1"]).optional(),
    /** This is the same for the entries of one input, and names their source. */
    group: z.string().optional(),
    /** Says when its source was read, where that is not `generatedAt`. */
    asOf: time.optional(),
    props: z.custom<Props>(isObject, "is no object"),
  });

  return z.strictObject({
    version: z.literal([1, FORMAT_VERSION]),
    generatedAt: time,
    resources: z.array(entrySchema),
  });
});

/**
 * This is the stored form of the clusters and pools of other stacks. Props are in pulumi-gcp's spelling, whatever the
 * source.
 */
export type InventoryFile = output<ReturnType<typeof fileSchema>>;
export type StoredEntry = InventoryFile["resources"][number];

/** This stands in place of a value that is unknown, secret or bulky. */
export const NOT_STORED = { unknown: true };
