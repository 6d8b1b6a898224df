import { hostAddress, type Address } from "./address";
import type { Block } from "./block";
import type { Field } from "./field";
import { List } from "./list";
import type { ResourceType } from "./resource-types";

/** This is a proxy address, less the credentials that it may hold. */
export interface ProxyUrl {
  readonly withoutCredentials: string;
  readonly hasCredentials: boolean;
  readonly hasScheme: boolean;
  readonly hasWhitespace: boolean;
}

export interface Proxy {
  readonly url: Field<ProxyUrl>;
  readonly ip: Field<Address>;
  /** Holds VMware's comma-separated bypass list. */
  readonly bypass: Field<string>;
  /** Holds the bypass list of a bare metal cluster. */
  readonly bypassList: List<string>;
}

export function readProxy(root: Block, { platform, kind }: ResourceType): Proxy {
  const proxy = root.when(platform === "bare-metal" || kind === "admin").block("proxy");
  const key = platform === "vmware" ? "url" : "uri";
  return {
    url: proxy.parsed(key, parseProxyUrl),
    ip: proxy.parsed(key, hostAddress("proxy")),
    bypass: proxy.when(platform === "vmware").text("noProxy"),
    bypassList: proxy.when(platform === "bare-metal").texts("noProxies"),
  };
}

function parseProxyUrl(text: string): ProxyUrl {
  const scheme = /^\s*[a-z][a-z\d+.-]*:\/\//i.exec(text)?.[0] ?? "";
  const hostStart = Math.max(text.lastIndexOf("@") + 1, scheme.length);
  return {
    withoutCredentials: scheme + text.slice(hostStart).replace(/[?#].*/s, ""),
    hasCredentials: text.includes("@"),
    hasScheme: scheme !== "",
    hasWhitespace: /\s/.test(text),
  };
}
