import { createRequire } from "node:module";

export const { version } = createRequire(__filename)("gkeonprem-policy/package.json") as { version: string };
