import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";

export const ORG = "acme";

const NO_ANSWER = {};

type Policy = { name: string; configSchema?: object; enforcementLevel: string };

/**
 * A loopback stand-in for Pulumi Cloud. Like the service it only stores packs and tells the CLI which to run;
 * installing and evaluating them is the real CLI's work.
 */
export async function startCloud() {
  const cloud = {
    url: "",
    published: undefined as { name: string; versionTag: string; policies: Policy[] } | undefined,
    tarball: Buffer.alloc(0) as Buffer,
    downloads: 0,
    enabled: undefined as { name: string; versionTag: string; config?: object } | undefined,
    reportedViolations: [] as { policyName: string; enforcementLevel: string }[],
    /** Each stack by its full name. A number is the status that its export fails with, and `null` never answers. */
    stacks: new Map<string, { lastUpdate?: number; export: object | number | null }>(),
    exported: [] as string[],
    stop: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };

  function listStacks(url: string) {
    const project = new URL(url, cloud.url).searchParams.get("project");
    const stacks = [...cloud.stacks].map(([name, { lastUpdate }]) => {
      const [orgName, projectName, stackName] = name.split("/");
      return { orgName, projectName, stackName, lastUpdate, resourceCount: 1 };
    });
    return { stacks: stacks.filter(({ projectName }) => !project || project === projectName) };
  }

  function exportOf(name: string) {
    cloud.exported.push(name);
    const stack = cloud.stacks.get(name);
    return stack ? (stack.export ?? NO_ANSWER) : { version: 3, deployment: {} };
  }

  function answer({ method, url = "" }: IncomingMessage, body: Buffer): object | number | undefined {
    const call = `${method} ${url.split("?")[0]}`;
    const json = () => JSON.parse(body.toString());
    const routes: [RegExp, (...parts: string[]) => object | number | void][] = [
      [/^GET \/api\/user\/stacks$/, () => listStacks(url)],
      [/^GET \/api\/user$/, () => ({ githubLogin: ORG, organizations: [{ githubLogin: ORG }] })],
      [
        /^POST \/api\/orgs\/\w+\/policypacks$/,
        () => ((cloud.published = json()), { version: 1, uploadURI: `${cloud.url}/pack.tgz` }),
      ],
      [/^PUT \/pack.tgz$/, () => void (cloud.tarball = body)],
      [/^GET \/pack.tgz$/, () => (cloud.downloads++, cloud.tarball)],
      [
        /^GET .*\/schema$/,
        () => ({
          configSchema: Object.fromEntries(cloud.published!.policies.map((one) => [one.name, one.configSchema])),
        }),
      ],
      [/^PATCH \/api\/orgs\/\w+\/policygroups\//, () => void (cloud.enabled = json().addPolicyPack)],
      [
        /^GET \/api\/stacks\/([\w-]+)\/([\w-]+)\/([\w-]+)$/,
        (orgName, projectName, stackName) => ({ orgName, projectName, stackName, tags: {}, version: 0 }),
      ],
      [/^GET \/api\/stacks\/(.*)\/export$/, exportOf],
      [
        /^POST .*\/preview$/,
        () => ({
          updateID: "1",
          requiredPolicies: cloud.enabled
            ? [{ ...cloud.enabled, version: 1, packLocation: `${cloud.url}/pack.tgz` }]
            : [],
        }),
      ],
      [/^POST .*\/(?:update|preview)\/1$/, () => ({ version: 1, token: "stand-in" })],
      [
        /^POST .*\/events\/batch$/,
        () =>
          void cloud.reportedViolations.push(
            ...json().events.flatMap((event: { policyEvent?: object }) => event.policyEvent ?? []),
          ),
      ],
      [/^(?:POST|PATCH) /, () => ({})],
    ];
    for (const [pattern, reply] of routes) {
      const match = pattern.exec(call);
      if (match) return reply(...match.slice(1)) ?? {};
    }
    return undefined;
  }

  const server = createServer(async (request, response) => {
    const raw = await buffer(request);
    const reply = answer(request, request.headers["content-encoding"] === "gzip" ? gunzipSync(raw) : raw);
    if (reply === NO_ANSWER) return;
    const code = typeof reply === "object" ? 200 : (reply ?? 404);
    response.writeHead(code);
    response.end(Buffer.isBuffer(reply) ? reply : JSON.stringify(code === 200 ? reply : { code, message: "refused" }));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  cloud.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return cloud;
}
