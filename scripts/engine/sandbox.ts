import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

export interface Sandbox {
  readonly folder: string;
  readonly env: Record<string, string>;
}

/** A scratch folder and an environment in which the Pulumi CLI needs no account, no network and no plugin. */
export function createSandbox(pulumi: string): Sandbox {
  const folder = mkdtempSync(join(tmpdir(), "gkeonprem-policy-"));
  const subfolder = (name: string): string => {
    mkdirSync(join(folder, name));
    return join(folder, name);
  };
  const [providers, launcher] = [subfolder("providers"), subfolder("launcher")];
  const script = (path: string, body: string): void => writeFileSync(path, `#!/bin/sh\n${body}\n`, { mode: 0o755 });

  // A plugin prints its port and stays until it is stopped. These print that of the provider which is already running.
  const plugin = 'echo "$ECHO_PROVIDER_PORT"\nread -r _';
  for (const name of ["gcp", "google-native"]) script(join(providers, `pulumi-resource-${name}`), plugin);
  // Official installs ship this launcher beside the CLI, and then theirs comes first. conda-forge's has the CLI alone.
  const runner = `$(node -p "require.resolve('@pulumi/pulumi/cmd/run-policy-pack')")`;
  script(join(launcher, "pulumi-analyzer-policy"), `exec node "${runner}" "$@"`);

  const env = {
    PATH: [providers, dirname(process.execPath), dirname(pulumi), process.env.PATH, launcher].join(delimiter),
    PULUMI_HOME: subfolder("home"),
    XDG_CACHE_HOME: subfolder("cache"),
    PULUMI_BACKEND_URL: pathToFileURL(subfolder("state")).href,
    PULUMI_CONFIG_PASSPHRASE: "",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    PULUMI_IGNORE_AMBIENT_PLUGINS: "false",
    PULUMI_SKIP_CHECKPOINTS: "true",
  };
  return { folder, env };
}
