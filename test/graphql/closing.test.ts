import { once } from "node:events";
import { type AddressInfo, connect } from "node:net";
import { text } from "node:stream/consumers";
import { connect as connectTls } from "node:tls";
import Fastify from "fastify";
import { expect, test } from "vitest";
import { closerOf } from "../../graphql/closing.ts";
import { loopbackCertificate } from "../../src/simulator/certificate.ts";

test.each(["HTTP", "HTTPS"])("closing %s drops an unused connection, and answers a request under way", async (kind) => {
  const tls = kind === "HTTPS" ? loopbackCertificate() : null;
  const app = Fastify({ https: tls });
  const close = closerOf(app);
  const asked = new Promise<(answer: string) => void>((resolve) => app.get("/", () => new Promise(resolve)));
  await app.listen({ host: "127.0.0.1", port: 0 });
  const address = { host: "127.0.0.1", port: (app.server.address() as AddressInfo).port };
  async function open() {
    const socket = tls ? connectTls({ ...address, ca: tls.cert }) : connect(address);
    await once(app.server, tls ? "secureConnection" : "connection");
    return socket;
  }
  const unused = await open();
  const busy = await open();
  busy.write("GET / HTTP/1.1\r\nHost: localhost\r\n\r\n");
  const answer = await asked;

  const closed = close();
  await once(unused.resume(), "close");
  answer("finished");
  expect(await text(busy)).toContain("finished");
  await closed;
});
