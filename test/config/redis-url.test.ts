import fc from "fast-check";
import { expect, it } from "vitest";
import { parseRedisUrl } from "../../src/config/redis-url.ts";
import { loadSettings } from "../../src/config/settings.ts";

it.each([
  ["redis://", { nodes: [{ host: "localhost", port: 6379 }], tls: null, db: 0 }],
  ["redis://me:a%40b@[::1]:7000/3", { nodes: [{ host: "::1", port: 7000 }], username: "me", password: "a@b", db: 3 }],
  ["rediss://cache.example", { tls: { servername: "cache.example" } }],
  ["rediss+cluster://10.0.0.1?servername=cache.example", { tls: { servername: "cache.example" } }],
  [
    "redis+sentinel://a?master=main&addr=b:1&sentinel_password=s",
    {
      topology: { kind: "sentinel", master: "main", password: "s" },
      nodes: [
        { host: "a", port: 26_379 },
        { host: "b", port: 1 },
      ],
    },
  ],
])("reads %s", (url, address) => {
  expect(parseRedisUrl(url)).toMatchObject(address);
});

it("sends no IP address as SNI", () => {
  expect(parseRedisUrl("rediss://10.0.0.1").tls).toEqual({});
});

it.each([
  ["redis+sentinel://:hunter2@a", /master=mymaster/],
  ["redis+cluster://:hunter2@a/1", /database 0/],
  ["redis://:hunter2@a?ca_file=x", /only these parameters/],
  ["redis+cluster://:hunter2@a?addr=b:99999", /host:port/],
  ["rediss://:hunter2@a?ca_file=/no/such/file", /readable file as ca_file/],
  ["rediss://:hunter2@a?cert_file=x", /both cert_file and key_file/],
  ["redis://:hunter2%@a", /%25/],
])("refuses %s at start-up, without quoting the password", (url, cause) => {
  expect(() => loadSettings({ REDIS_URL: url })).toThrow(cause);
  expect(() => loadSettings({ REDIS_URL: url })).not.toThrow(/hunter2/);
});

it("gives a usable address or a message of its own for any text", () => {
  const scheme = fc.constantFrom("redis://", "rediss://", "redis+cluster://", "redis+sentinel://", "");
  const piece = fc.constantFrom(..."a : @ / ? & = % [ ] ::1 0 6379 # addr= master=m family=".split(" "));
  fc.assert(
    fc.property(scheme, fc.array(piece, { maxLength: 10 }), (start, pieces) => {
      let outcome: string;
      try {
        const { nodes, db } = parseRedisUrl(start + pieces.join(""));
        outcome = Number.isInteger(db) && nodes.every(({ host, port }) => host && port > 0) ? "usable" : "broken";
      } catch (error) {
        outcome = error.message;
      }
      expect(outcome).toMatch(/^(usable|must|may|needs)/);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
