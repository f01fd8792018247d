// undici reads these variables too, but knows no CIDR ranges, which is how clusters' addresses are usually exempted.
import { BlockList, isIP } from "node:net";

const PROTOCOLS = ["http:", "https:", "socks5:"];
export const PROXY_RULE = "must be an http, https or socks5 URL";

export function isProxyUrl(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { protocol, hostname, username, password } = new URL(text);
  return PROTOCOLS.includes(protocol) && hostname !== "" && !/%(?![\da-f]{2})/i.test(`${username}:${password}`);
}

/** The proxy that a Go program such as kubectl would use for this URL, or null. Loopback is never proxied. */
export function proxyFromEnvironment(url: URL, env: NodeJS.ProcessEnv = process.env): URL | null {
  const read = (name: string): string => env[name] || env[name.toLowerCase()] || "";
  const name = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const given = read(name);
  if (!given) return null;
  const host = url.hostname.replace(/^\[|\]$|\.$/g, "");
  const port = url.port || (url.protocol === "https:" ? "443" : "80");
  const exemptions = ["127.0.0.0/8", "::1", ...read("NO_PROXY").toLowerCase().split(",")];
  if (host === "localhost" || exemptions.some((entry) => exempts(entry.trim(), host, port))) return null;
  const proxy = given.includes("://") ? given : `http://${given}`;
  // It is not quoted, as it may hold a password.
  if (!isProxyUrl(proxy)) throw new Error(`${name} ${PROXY_RULE}`);
  return new URL(proxy);
}

function exempts(entry: string, host: string, port: string): boolean {
  if (entry === "*") return true;
  const [, name = entry, onlyPort = port] = /^\[(.+)\](?::(\d+))?$/.exec(entry) ?? /^([^:]+):(\d+)$/.exec(entry) ?? [];
  if (name === "" || onlyPort !== port) return false;
  if (isIP(host)) return isInRange(host, name);
  const domain = name.replace(/^\*\./, ".");
  return domain.startsWith(".") ? host.endsWith(domain) : host === domain || host.endsWith(`.${domain}`);
}

/** `range` is an address or a CIDR range. Anything else holds no address. */
function isInRange(ip: string, range: string): boolean {
  const familyOf = (address: string): "ipv4" | "ipv6" => (isIP(address) === 6 ? "ipv6" : "ipv4");
  const [address = "", bits] = range.split("/");
  const width = isIP(address) === 6 ? 128 : 32;
  if (!isIP(address) || (bits !== undefined && !(/^\d+$/.test(bits) && Number(bits) <= width))) return false;
  const list = new BlockList();
  list.addSubnet(address, Number(bits ?? width), familyOf(address));
  return list.check(ip, familyOf(ip));
}
