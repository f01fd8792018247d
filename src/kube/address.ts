import { lookup } from "node:dns";
import { BlockList, isIP, type LookupFunction } from "node:net";
import { isolateSlowNames, type Resolver } from "./slow-names.ts";

export class ForbiddenAddressError extends Error {
  override readonly name = "ForbiddenAddressError";

  constructor(host: string, range: string) {
    super(`${host} is refused: ${range} addresses are never contacted`);
  }
}

/** IPv6 prefixes that carry an IPv4 address in their last 32 bits: compatible, and NAT64. BlockList knows mapped ones. */
const IPV4_CARRIERS = ["::", "64:ff9b::", "64:ff9b:1::"];

function blockList(...ranges: string[]): BlockList {
  const list = new BlockList();
  for (const range of ranges) {
    const [address = "", bits] = range.split("/");
    if (isIP(address) === 6) {
      list.addSubnet(address, Number(bits), "ipv6");
      continue;
    }
    list.addSubnet(address, Number(bits), "ipv4");
    for (const prefix of IPV4_CARRIERS) list.addSubnet(prefix + address, 96 + Number(bits), "ipv6");
  }
  return list;
}

// Loopback and private ranges stay allowed: that is where clusters and receivers usually are.
const RANGES: readonly (readonly [string, BlockList])[] = [
  [
    "cloud metadata",
    blockList(
      "169.254.169.254/32",
      "100.100.100.200/32", // Alibaba Cloud
      "168.63.129.16/32", // Azure's platform endpoint
      "192.0.0.192/32", // Oracle Cloud Classic
      "fd00:ec2::/32", // AWS
      "fd20:ce::254/128", // Google Cloud
      "fd00:c1::a9fe:a9fe/128", // Oracle Cloud
    ),
  ],
  ["link-local", blockList("169.254.0.0/16", "fe80::/10")],
];
const METADATA_NAMES = new Set(["metadata.google.internal", "metadata.goog"]);

/** The name of the forbidden range that holds an IP address, or null. */
export function forbiddenRange(ip: string): string | null {
  const address = ip.replace(/%.*$/, "");
  const family = isIP(address);
  if (family === 0) return null;
  return RANGES.find(([, list]) => list.check(address, family === 4 ? "ipv4" : "ipv6"))?.[0] ?? null;
}

/** Takes a URL's `hostname`. Node skips `lookup` for a literal address, so those must be checked here. */
export function assertAllowedHost(hostname: string): void {
  const host = hostname.replace(/^\[|\]$|\.$/g, "").toLowerCase();
  const range = METADATA_NAMES.has(host) ? "cloud metadata" : forbiddenRange(host);
  if (range) throw new ForbiddenAddressError(host, range);
}

/** Checks the very answer that the socket then uses, so a name cannot change between the check and the connection. */
export function guardResolver(resolve: Resolver): LookupFunction {
  return (hostname, options, callback) => {
    resolve(hostname, { ...options, all: true }, (error, addresses) => {
      if (error) return callback(error, []);
      for (const { address } of addresses) {
        const range = forbiddenRange(address);
        if (range) return callback(new ForbiddenAddressError(`${hostname} (${address})`, range), []);
      }
      const [first] = addresses;
      return options.all || !first ? callback(null, addresses) : callback(null, first.address, first.family);
    });
  };
}

export const guardedLookup: LookupFunction = guardResolver(isolateSlowNames(lookup));

const PROXIED_LOOKUP_MS = 2000;

/** For a name that a proxy will resolve. One that does not resolve here in time is left to the proxy's own rules. */
export function assertAllowedName(hostname: string, resolve: LookupFunction = guardedLookup): Promise<void> {
  return new Promise((allow, refuse) => {
    assertAllowedHost(hostname);
    if (isIP(hostname) || hostname.startsWith("[")) return allow();
    const timer = setTimeout(allow, PROXIED_LOOKUP_MS);
    resolve(hostname, {}, (error) => {
      clearTimeout(timer);
      if (error instanceof ForbiddenAddressError) refuse(error);
      else allow();
    });
  });
}
