import { isIPv6 } from "node:net";
import { hostname } from "node:os";
import { Server as TlsServer } from "node:tls";
import Fastify, { type FastifyError, type FastifyInstance } from "fastify";
import { serveManual } from "./transport/manual.ts";
import { packagePath } from "../src/config/package-files.ts";
import { StartupError } from "../src/config/startup-error.ts";
import type { Backend } from "../src/services/context.ts";
import { RequestError } from "../src/services/errors.ts";
import { readingProblems } from "../src/services/readiness.ts";
import { followCertificate } from "./certificate.ts";
import { closerOf } from "./closing.ts";
import { contentSecurityPolicy, serveConsole } from "./transport/console.ts";
import { sendFailure } from "./transport/requests.ts";
import { serveSignIn, signInOrigins } from "./transport/sign-in.ts";

export interface HttpOptions {
  /** A worker serves only the probes, the metrics and the manual. */
  role: "all" | "api" | "worker";
  /** Why the process is not ready; empty when it is. */
  readiness: () => Promise<string[]>;
  metrics?: () => Promise<{ contentType: string; body: string }>;
  consoleFolder?: string;
}

export interface HttpServer {
  url: string;
  /** The same, but with this machine's name where it listens on every address. */
  urlForOthers: string;
  close(): Promise<void>;
}

const REQUEST_TIMEOUT_MS = 60_000;

const SECURITY_HEADERS = {
  "x-content-type-options": "nosniff",
  "referrer-policy": "no-referrer",
  "cross-origin-opener-policy": "same-origin",
  "cache-control": "no-store",
};

export async function startHttpServer(backend: Backend, options: HttpOptions): Promise<HttpServer> {
  const app = createApp(backend);
  const close = closerOf(app);
  try {
    serveProbes(app, backend, options);
    serveManual(app);
    if (options.role !== "worker") {
      // Imported here, so that a worker process does not hold the GraphQL libraries in memory.
      const { serveApi } = await import("./transport/index.ts");
      await serveApi(app, backend);
      serveSignIn(app, backend.settings.oidc);
      serveConsole(app, options.consoleFolder ?? packagePath("dist/console"));
    }
    return { ...(await listen(app, backend)), close };
  } catch (error) {
    await close();
    throw error;
  }
}

function createApp({ settings, log }: Backend): FastifyInstance {
  const { tls } = settings;
  const { bodyBytes } = settings.limits;
  const app: FastifyInstance = Fastify({
    https: tls && { cert: tls.cert, key: tls.key },
    bodyLimit: bodyBytes,
    requestTimeout: REQUEST_TIMEOUT_MS,
  });
  if (tls && app.server instanceof TlsServer) {
    const renewal = followCertificate(app.server, tls, log);
    app.addHook("onClose", () => renewal.stop());
  }
  app.removeContentTypeParser("text/plain");
  const headers = {
    ...SECURITY_HEADERS,
    "content-security-policy": contentSecurityPolicy(signInOrigins(settings.oidc)),
  };
  app.addHook("onRequest", async (_request, reply) => void reply.headers(headers));
  app.setErrorHandler((error: FastifyError, _request, reply) => {
    const { statusCode = 500 } = error;
    if (statusCode >= 500) return sendFailure(reply, error, log);
    const failure =
      statusCode === 413
        ? new RequestError("LIMIT_EXCEEDED", `The body is over the limit of ${bodyBytes} bytes.`, { limit: "body" })
        : new RequestError("BAD_USER_INPUT", `The body must be JSON, sent as application/json. ${error.message}`);
    return sendFailure(reply, failure, log, statusCode);
  });
  return app;
}

function serveProbes(app: FastifyInstance, backend: Backend, { readiness, metrics }: HttpOptions): void {
  app.get("/healthz", async () => "ok\n");
  const checks = { "/readyz": readiness, "/readyz/reads": (): Promise<string[]> => readingProblems(backend) };
  for (const [path, check] of Object.entries(checks)) {
    app.get(path, async (_request, reply) => {
      const problems = await check();
      return problems.length === 0 ? "ok\n" : reply.code(503).send(`${problems.join("\n")}\n`);
    });
  }
  app.get("/metrics", async (_request, reply) => {
    if (!metrics) return reply.callNotFound();
    const { contentType, body } = await metrics();
    return reply.type(contentType).send(body);
  });
}

async function listen(
  app: FastifyInstance,
  { settings: { host, port, tls } }: Backend,
): Promise<Omit<HttpServer, "close">> {
  await app.ready();
  try {
    // Given no host, Node listens on :: for both families, or on 0.0.0.0 where there is no IPv6.
    await app.listen({ host: host === "*" ? "" : host, port });
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    throw new StartupError(`Cannot listen on ${host}:${port} (${cause}). Set FLEETMEDIC_PORT or FLEETMEDIC_HOST.`);
  }
  const address = app.server.address();
  const loopback = { "*": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1" }[host];
  const urlAt = (name: string): string =>
    `${tls ? "https" : "http"}://${isIPv6(name) ? `[${name}]` : name}:${typeof address === "object" ? address?.port : port}`;
  return { url: urlAt(loopback ?? host), urlForOthers: urlAt(loopback ? hostname() : host) };
}
