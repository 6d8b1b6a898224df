import { readFileSync } from "node:fs";
import { join } from "node:path";
import { profileConfig, PROFILES } from "../../lib/config/config";
import { configSchema } from "../../lib/config/schema";
import { toJson } from "../../lib/io/json";
import { rules } from "../../policies";
import { ROOT } from "../tools";
import { bmctlSchema, gkectlSchema } from "./cluster-file-schemas";
import { fieldReference } from "./field-reference";
import { fieldPaths } from "./field-paths";
import { withOperationsTable } from "./operations-table";
import { ruleReference } from "./rule-reference";
import { modelReference } from "./model-reference";

/** The content of each committed file that follows from the rules, by path. */
export function generatedFiles(): Record<string, string> {
  return {
    "docs/rules.md": ruleReference(rules),
    "schemas/bmctl.schema.json": toJson(bmctlSchema()),
    "schemas/gkectl.schema.json": toJson(gkectlSchema()),
    "docs/upgrade.md": withOperationsTable(readFileSync(join(ROOT, "docs/upgrade.md"), "utf8")),
    "lib/google/fields/paths.ts": fieldPaths(),
    "docs/fields.md": fieldReference(),
    "docs/model.md": modelReference(),
    "config.schema.json": toJson(configSchema(rules)),
    ...Object.fromEntries(PROFILES.map((name) => [`profiles/${name}.json`, toJson(profileConfig(rules, name))])),
  };
}
