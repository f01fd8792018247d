import type { TLSSocket } from "node:tls";
import { isRecord } from "../../core/json.ts";

/** A TLS record of no length. OpenSSL skips it, and it is no part of what the handshake signs. */
const EMPTY_RECORD = Buffer.from([0x16, 0x03, 0x03, 0x00, 0x00]);

/**
 * Node keeps a connection's first input buffer for good, and makes it 64 KiB if the network fills it first: 300 MiB
 * over 5,000 clusters. Bytes that are handed in directly make it 4 KiB. That way in is not public, so where it is
 * missing the only loss is the memory.
 */
export function keepInputBufferSmall(socket: TLSSocket): void {
  socket.once("connect", () => {
    const handle: unknown = Reflect.get(socket, "_handle");
    if (isRecord(handle) && typeof handle.receive === "function") Reflect.apply(handle.receive, handle, [EMPTY_RECORD]);
  });
}
