import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../tools";
import { generatedFiles } from "./files";
import { providersFile } from "./providers";

const files = { "lib/google/providers.json": providersFile(), ...generatedFiles() };
for (const [path, content] of Object.entries(files)) writeFileSync(join(ROOT, path), content);
