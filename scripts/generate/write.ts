import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tools";
import { generatedFiles } from "./files";
import { schemaFiles } from "./input-shapes";

const files = { ...schemaFiles(), ...generatedFiles() };
for (const [path, content] of Object.entries(files)) writeFileSync(join(ROOT, path), content);
