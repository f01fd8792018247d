import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { createServer, type ServerOptions } from "node:https";
import type { AddressInfo } from "node:net";
import { loopbackCertificate } from "../../src/simulator/certificate.ts";
import { onCleanup } from "../support/cleanup.ts";

export const certificate = loopbackCertificate();
export const base64 = (text: string) => Buffer.from(text).toString("base64");

export function kubeconfig(cluster: object = {}, user: object = { token: "s3cret" }) {
  const trusted = { server: "https://127.0.0.1:1", "certificate-authority-data": base64(certificate.cert) };
  return JSON.stringify({
    "current-context": "c",
    contexts: [{ name: "c", context: { cluster: "c", user: "u" } }],
    clusters: [{ name: "c", cluster: { ...trusted, ...cluster } }],
    users: [{ name: "u", user }],
  });
}

type Handler = (request: IncomingMessage, response: ServerResponse, query: URLSearchParams) => unknown;

/** A TLS server on loopback that does whatever the test says. */
export async function scriptedServer(handler: Handler, options: ServerOptions = {}) {
  const seen = { requests: [] as IncomingMessage[], connections: 0, open: 0 };
  const server = createServer({ ...certificate, keepAliveTimeout: 600_000, ...options }, (request, response) => {
    seen.requests.push(request);
    handler(request, response, new URL(request.url!, "https://127.0.0.1").searchParams);
  });
  server.on("connection", (socket) => {
    seen.connections++;
    seen.open++;
    socket.on("close", () => seen.open--);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onCleanup(() => server.close().closeAllConnections());
  const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, seen, kubeconfig: (user?: object) => kubeconfig({ server: url }, user) };
}

export function reply(response: ServerResponse, code: number, body: unknown, headers = {}) {
  response.writeHead(code, headers).end(typeof body === "string" ? body : JSON.stringify(body));
}

export function thrownBy(act: () => unknown): Error {
  try {
    act();
  } catch (error) {
    return error as Error;
  }
  throw new Error("nothing was thrown");
}
