import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { extname, join, sep } from "node:path";
import type { FastifyInstance } from "fastify";

const CONTENT_TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".json", "application/json"],
  [".svg", "image/svg+xml"],
  [".png", "image/png"],
  [".ico", "image/x-icon"],
  [".woff2", "font/woff2"],
]);

/** `origins` are those that the console may call besides its own. */
export function contentSecurityPolicy(origins: readonly string[]): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' data:",
    "font-src 'self'",
    ["connect-src 'self'", ...origins].join(" "),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join("; ");
}

const NOT_BUILT = "Fleetmedic is running, but this build has no console. The API is at POST /graphql.\n";

/** Serves the folder's files as they are at start-up, so no request's path ever reaches the file system. */
export function serveConsole(app: FastifyInstance, folder: string): void {
  const files = readFiles(folder);
  app.get("/*", (request, reply) => {
    const [asked = ""] = request.url.split("?");
    // The console's own routes hold names, which may have dots, so a browser's asking for a page decides.
    const isPage =
      !asked.startsWith("/assets/") && (extname(asked) === "" || request.headers.accept?.includes("text/html"));
    const path = files.has(asked) || !isPage ? asked : "/index.html";
    const body = files.get(path);
    if (!body) return asked === "/" ? reply.send(NOT_BUILT) : reply.callNotFound();
    // An asset's name holds the hash of its content.
    const caching = path.startsWith("/assets/") ? "public, max-age=31536000, immutable" : "no-cache";
    return reply
      .header("cache-control", caching)
      .type(CONTENT_TYPES.get(extname(path)) ?? "application/octet-stream")
      .send(body);
  });
}

function readFiles(folder: string): Map<string, Buffer> {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return new Map(files.map((path) => [`/${path.replaceAll(sep, "/")}`, readFileSync(join(folder, path))]));
}
