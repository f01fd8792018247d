import { readFile } from "node:fs/promises";
import { createSecureContext, type Server } from "node:tls";
import type { Logger } from "pino";
import type { TlsSettings } from "../src/config/settings.ts";
import { type Repeater, repeat } from "../src/services/repeat.ts";

const READ_EVERY_MS = 5000;

/**
 * Serves a renewed certificate to new connections. The files are read again rather than watched, because Kubernetes
 * renews a mounted Secret by moving a symbolic link.
 */
export function followCertificate(server: Server, tls: TlsSettings, log: Logger): Repeater {
  let served = tls.cert;
  return repeat({ name: "reading the renewed TLS certificate", everyMs: READ_EVERY_MS, log }, async () => {
    const [cert, key] = await Promise.all([readFile(tls.certFile), readFile(tls.keyFile)]);
    if (cert.equals(served)) return;
    // Throws for a pair that is half written, before the server's own is touched.
    createSecureContext({ cert, key });
    server.setSecureContext({ cert, key });
    served = cert;
    log.info("serving a renewed TLS certificate");
  });
}
