import type { Socket } from "node:net";
import { Server as TlsServer } from "node:tls";
import type { FastifyInstance } from "fastify";

const GRACE_MS = 5000;
const SWEEP_MS = 100;

/**
 * Gives the function that closes the server, waiting only for requests under way. By itself Node also waits for a
 * connection that has never been used, as browsers and fetch keep, and for one that falls idle during the close.
 */
export function closerOf(app: FastifyInstance): () => Promise<void> {
  const { server } = app;
  const sockets = new Set<Socket>();
  server.on(server instanceof TlsServer ? "secureConnection" : "connection", (socket: Socket) => {
    sockets.add(socket);
    socket.once("close", () => sockets.delete(socket));
  });
  function sweep(): void {
    // Node counts a connection as idle while the end of its answer is still being sent.
    if ([...sockets].every(({ writableLength }) => writableLength === 0)) server.closeIdleConnections();
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }
  return async () => {
    const sweeping = setInterval(sweep, SWEEP_MS);
    const impatience = setTimeout(() => server.closeAllConnections(), GRACE_MS);
    await app.close().finally(() => {
      clearInterval(sweeping);
      clearTimeout(impatience);
    });
  };
}
