import { once } from "node:events";
import type { AddressInfo, LookupFunction } from "node:net";
import { createServer, type TLSSocket } from "node:tls";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ByteStore } from "../../src/kube/byte-store.ts";
import { KubeClient } from "../../src/kube/client.ts";
import { Connection } from "../../src/kube/http/connection.ts";
import { requestText } from "../../src/kube/http/request-text.ts";
import { type ResponseHead, ResponseReader } from "../../src/kube/http/response-reader.ts";
import { parseKubeconfig } from "../../src/kube/kubeconfig.ts";
import { onCleanup } from "../support/cleanup.ts";
import { until } from "../support/until.ts";
import { certificate, kubeconfig } from "./support.ts";

const OK = "HTTP/1.1 200 OK\r\n";

function read(text: string, cuts: number[] = []) {
  const bytes = Buffer.from(text, "latin1");
  const heads: ResponseHead[] = [];
  let body = "";
  const reader = new ResponseReader({
    onHead: (head) => heads.push(head),
    onBody: (piece) => (body += piece.toString("latin1")),
  });
  const ends = [...cuts.map((cut) => cut % (bytes.length + 1)).toSorted((a, b) => a - b), bytes.length];
  const used = ends.reduce((sum, end, index) => sum + reader.push(bytes.subarray(ends[index - 1] ?? 0, end)), 0);
  return { heads, body, done: reader.done, left: bytes.length - used };
}

describe("reading a response", () => {
  test("gives the same body however it is framed and split, and takes no byte of what follows", () => {
    const piece = fc.array(fc.constantFrom("a", "\r\n", "0\r\n\r\n", "\u00ff", OK), { minLength: 1, maxLength: 30 });
    const pieces = fc.array(piece.map((parts) => parts.join("")));
    const property = fc.property(
      pieces,
      fc.boolean(),
      fc.boolean(),
      fc.array(fc.nat()),
      (parts, chunked, extras, cuts) => {
        const body = parts.join("");
        const chunks = parts.map((part) => `${part.length.toString(16)}${extras ? ";a=b" : ""}\r\n${part}\r\n`);
        const rest = chunked
          ? `Transfer-Encoding: Chunked\r\n\r\n${chunks.join("")}0\r\n${extras ? "Trailer: x\r\n" : ""}\r\n`
          : `content-length:${body.length} \r\n\r\n${body}`;
        const interim = extras ? "HTTP/1.1 103 Early Hints\r\nContent-Length: 9\r\n\r\n" : "";
        expect(read(`${interim}${OK}${rest}next`, cuts)).toMatchObject({
          heads: [{ status: 200 }],
          body,
          done: true,
          left: 4,
        });
        expect(read(`${OK}${rest}`.slice(0, -1), cuts).done).toBe(false);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test.each([
    [`${OK}Content-Length: 0\r\n\r\n`, Infinity],
    [`${OK}Content-Length: 0\r\nKeep-Alive: timeout=5, max=9\r\n\r\n`, 5000],
    [`${OK}Content-Length: 0\r\nConnection: Close\r\n\r\n`, 0],
    ["HTTP/1.0 200 OK\r\nContent-Length: 0\r\n\r\n", 0],
    [`${OK}\r\n`, 0],
    ["HTTP/1.1 204\r\n\r\n", Infinity],
  ])("after %j the connection lasts %d ms", (text, reusableMs) => {
    expect(read(text).heads).toMatchObject([{ reusableMs }]);
  });

  test.each([
    ["SSH-2.0", "no status line"],
    ["HTTP/2 200\r\n", "no status line"],
    ["HTTP/1.1 200 OK\n", "without a carriage return"],
    [`${OK} folded: x\r\n`, "no name"],
    [`${OK}Content-Length: 1\r\nContent-Length: 2\r\n\r\n`, "not a number"],
    [`${OK}Content-Length: -1\r\n\r\n`, "not a number"],
    [`${OK}Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n`, "ambiguous"],
    [`${OK}Transfer-Encoding: gzip, chunked\r\n\r\n`, "ambiguous"],
    [`${OK}Transfer-Encoding: chunked\r\n\r\n0x1\r\n`, "no size"],
    [`${OK}Transfer-Encoding: chunked\r\n\r\n1\r\nab\r\n`, "longer than it says"],
  ])("refuses %j", (text, cause) => {
    expect(() => read(text)).toThrow(cause);
  });

  test("refuses a head without end, but not a watch without end", () => {
    expect(() => read(OK + "a: b\r\n".repeat(20_000))).toThrow("too long");
    expect(read(`${OK}Transfer-Encoding: chunked\r\n\r\n${"1\r\na\r\n".repeat(30_000)}`).body).toHaveLength(30_000);
  });
});

test("no path or header value can add a line to a request", () => {
  const text = (path: string, value: string) => () =>
    requestText({ method: "GET", path, headers: { a: value }, body: undefined });
  expect(text("/x?y=%20", "é b")()).toBe("GET /x?y=%20 HTTP/1.1\r\na: é b\r\n\r\n");
  for (const bad of ["\r", "\n", "\0", "\u007f"]) {
    expect(text(`/x${bad}`, "b")).toThrow("path is not escaped");
    expect(text("/x", `b${bad}c: d`)).toThrow("its a header holds a control character");
  }
  expect(text("/x y", "b")).toThrow("path is not escaped");
});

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
    return { client, sockets, port };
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

  test("to a name with two addresses waits for a first that is slow, and passes over one that refuses", async () => {
    const { port } = await serverThat((socket) => socket.write(sized("1")));
    // The second address is ours, and then nothing listens there.
    const other = createServer().listen(port, "127.0.0.2");
    await once(other, "listening");
    await once(other.close(), "close");
    async function bodyFrom(addresses: string[], stallMs: number) {
      const lookup: LookupFunction = (_name, _options, answer) =>
        setImmediate(() => {
          answer(
            null,
            addresses.map((address) => ({ address, family: 4 })),
          );
          // To the client, a busy process and a distant server are the same.
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, stallMs);
        });
      const tls = { host: "cluster.test", port, lookup, rejectUnauthorized: false };
      const connection = new Connection({ name: "cluster.test", tls }, () => {});
      onCleanup(() => connection.close());
      let body = "";
      const listener = { onHead() {}, onBody: (bytes: Buffer) => (body += bytes.toString()) };
      await connection.exchange("GET / HTTP/1.1\r\n\r\n", listener, { timeoutMs: 60_000 });
      return body;
    }
    expect(await bodyFrom(["127.0.0.2", "127.0.0.1"], 0)).toBe("1");
    expect(await bodyFrom(["127.0.0.1", "127.0.0.2"], 300)).toBe("1");
  });

  test("may end an answer of no stated length by closing, but no other", async () => {
    const open = await serverThat((socket) => socket.end(`${OK}\r\n[1]`));
    expect(await open.client.get("/a")).toEqual([1]);
    const cut = await serverThat((socket) => socket.end(`${OK}Transfer-Encoding: chunked\r\n\r\n3\r\n[1]\r\n`));
    await expect(cut.client.get("/a")).rejects.toMatchObject({ kind: "address" });
  });
});
