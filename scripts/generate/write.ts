import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tools";
import { generatedFiles } from "./files";

for (const [path, content] of Object.entries(generatedFiles())) writeFileSync(join(ROOT, path), content);
