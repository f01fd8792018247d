import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createServer, type TLSSocket } from "node:tls";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ByteStore } from "../../src/kube/byte-store.ts";
import { KubeClient } from "../../src/kube/client.ts";
import { parseKubeconfig } from "../../src/kube/kubeconfig.ts";
import { onCleanup } from "../support/cleanup.ts";
import { until } from "../support/until.ts";
import { certificate, kubeconfig } from "./support.ts";

const OK = "HTTP/1.1 200 OK\r\n";

test("stores that borrow memory in turn never see each other's bytes", () => {
  const step = fc.tuple(fc.nat(2), fc.option(fc.nat(100_000)));
  const property = fc.property(fc.array(step, { maxLength: 20 }), (steps) => {
    const stores = [0, 1, 2].map(() => ({ store: new ByteStore(), given: [] as Buffer[] }));
    for (const [turn, [which, size]] of steps.entries()) {
      const { store, given } = stores[which]!;
      if (size !== null) {
        given.push(Buffer.alloc(size, turn));
        store.append(given.at(-1)!);
        continue;
      }
      expect(store.take((bytes) => bytes.equals(Buffer.concat(given.splice(0))))).toBe(true);
    }
  });
  fc.assert(property, { seed: 1 });
});

describe("a connection", () => {
  async function serverThat(answer: (socket: TLSSocket) => unknown) {
    const sockets: TLSSocket[] = [];
    const server = createServer(certificate, (socket) => {
      sockets.push(socket.on("error", () => {}).on("data", () => answer(socket)));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = server.address() as AddressInfo;
    const url = `https://127.0.0.1:${port}`;
    const client = new KubeClient(() => parseKubeconfig(kubeconfig({ server: url }), []));
    onCleanup(() => {
      client.close();
      server.close();
    });
    return { client, sockets, port, server };
  }
  const sized = (json: string) => `${OK}Content-Length: ${json.length}\r\n\r\n${json}`;

  test("is used again after a whole answer", async () => {
    const { client, sockets } = await serverThat((socket) => socket.write(sized("1")));
    expect([await client.get("/a"), await client.get("/b"), sockets.length]).toEqual([1, 1, 1]);
  });

  test("is dropped when it sends what nobody asked for, which is never taken for the next answer", async () => {
    const { client, sockets } = await serverThat((socket) => socket.write(sized("1") + sized("2")));
    expect([await client.get("/a"), await client.get("/b"), sockets.length]).toEqual([1, 1, 2]);

    const quiet = await serverThat((socket) => socket.write(sized("1")));
    await quiet.client.get("/a");
    quiet.sockets[0]!.write(sized("2"));
    await until("it is closed", () => quiet.sockets[0]!.destroyed);
    expect(await quiet.client.get("/b")).toBe(1);
  });

  test.each([
    "SSH-2.0\r\n",
    `${OK} folded: x\r\n\r\n`,
    `${OK}Content-Length: 1\r\nContent-Length: 2\r\n\r\n11`,
    `${OK}Content-Length: -1\r\n\r\n`,
    `${OK}Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n`,
    `${OK}Transfer-Encoding: chunked\r\n\r\n0x1\r\n`,
    `${OK}Transfer-Encoding: chunked\r\n\r\n1\r\nab\r\n`,
    OK + "a: b\r\n".repeat(20_000),
  ])("refuses an answer whose length is in doubt: %#", async (text) => {
    const { client } = await serverThat((socket) => socket.write(text));
    await expect(client.get("/a")).rejects.toThrow(/is not HTTP|not as long as it says/);
  });

  test("passes over an interim answer", async () => {
    const { client } = await serverThat((socket) => socket.write(`HTTP/1.1 103 Early Hints\r\n\r\n${sized("1")}`));
    expect(await client.get("/a")).toBe(1);
  });

  test("takes no path or header value that could add a line to a request", async () => {
    const { client, sockets, port } = await serverThat((socket) => socket.write(sized("1")));
    const config = parseKubeconfig(kubeconfig({ server: `https://127.0.0.1:${port}` }), []);
    for (const bad of ["\r", "\n", "\0"]) {
      await expect(client.get(`/x${bad}`)).rejects.toMatchObject({ kind: "invalid" });
      const careless = new KubeClient(() => ({ ...config, authorization: `b${bad}c: d` }));
      await expect(careless.get("/x")).rejects.toMatchObject({ kind: "invalid" });
    }
    expect(sockets).toEqual([]);
  });

  test("never carries a write that was cancelled while it connected", async () => {
    let requests = 0;
    const { client, server } = await serverThat(() => requests++);
    const cancelling = new AbortController();
    const closed = new Promise((resolve) =>
      server.on("connection", (socket) => {
        cancelling.abort();
        socket.on("close", resolve);
      }),
    );
    await expect(client.create("/a", {}, { signal: cancelling.signal })).rejects.toMatchObject({ kind: "aborted" });
    await closed;
    expect(requests).toBe(0);
  });

  test("may end an answer of no stated length by closing, but no other", async () => {
    const open = await serverThat((socket) => socket.end(`${OK}\r\n[1]`));
    expect(await open.client.get("/a")).toEqual([1]);
    const cut = await serverThat((socket) => socket.end(`${OK}Transfer-Encoding: chunked\r\n\r\n3\r\n[1]\r\n`));
    await expect(cut.client.get("/a")).rejects.toMatchObject({ kind: "address" });
  });
});
