import fc from "fast-check";
import { expect, test } from "vitest";
import { assertAllowedHost, ForbiddenAddressError, forbiddenRange, guardResolver } from "../../src/kube/address.ts";
import { isolateSlowNames } from "../../src/kube/slow-names.ts";

// Only the classifier and made-up resolvers are used here: nothing is resolved and no connection is made.

test.each<readonly [string, string | null]>([
  ["169.254.169.254", "cloud metadata"],
  ["::ffff:169.254.169.254", "cloud metadata"],
  ["::ffff:a9fe:a9fe", "cloud metadata"],
  ["64:ff9b::a9fe:a9fe", "cloud metadata"],
  ["100.100.100.200", "cloud metadata"],
  ["168.63.129.16", "cloud metadata"],
  ["fd00:ec2::254", "cloud metadata"],
  ["FD20:CE:0:0::254", "cloud metadata"],
  ["169.254.0.0", "link-local"],
  ["169.254.255.255", "link-local"],
  ["fe80::1%eth0", "link-local"],
  ["febf::1", "link-local"],
  ...["169.253.255.255", "169.255.0.0", "127.0.0.1", "::1", "10.0.0.1", "100.100.100.201", "fd00::1", "fec0::1"].map(
    (ip) => [ip, null] as const,
  ),
])("%s is %s", (ip, range) => {
  expect(forbiddenRange(ip)).toBe(range);
});

test("no spelling of a link-local address gets through a URL", () => {
  const byte = fc.integer({ min: 0, max: 255 });
  const property = fc.property(byte, byte, (c, d) => {
    const number = 0xa9fe0000 + c * 256 + d;
    const dotted = `169.254.${c}.${d}`;
    for (const host of [
      dotted,
      `${dotted}.`,
      number,
      `0x${number.toString(16)}`,
      `0251.0376.${c}.${d}`,
      `[::ffff:${dotted}]`,
    ]) {
      expect(() => assertAllowedHost(new URL(`https://${host}`).hostname)).toThrow(ForbiddenAddressError);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("metadata names are refused, and other names are left to resolution", () => {
  expect(() => assertAllowedHost("Metadata.Google.Internal.")).toThrow("cloud metadata");
  expect(() => assertAllowedHost("api.example.com")).not.toThrow();
});

function resolveTo(addresses: string[], all: boolean) {
  const answer = addresses.map((address) => ({ address, family: 4 }));
  let result: unknown[] = [];
  guardResolver((_name, _options, done) => done(null, answer))("api.test", { all }, (...args) => (result = args));
  return result;
}

test("a name is refused if any of its addresses is", () => {
  for (const all of [true, false]) {
    expect(resolveTo(["10.0.0.1", "169.254.1.1"], all)[0]).toBeInstanceOf(ForbiddenAddressError);
  }
  expect(resolveTo(["10.0.0.1"], false)).toEqual([null, "10.0.0.1", 4]);
  expect(resolveTo(["10.0.0.1"], true)).toEqual([null, [{ address: "10.0.0.1", family: 4 }]]);
});

test("names that timed out are resolved one at a time, and never in front of others", () => {
  const open = new Map<string, (code?: string) => void>();
  const answered: string[] = [];
  const resolve = isolateSlowNames((name, _options, done) =>
    open.set(name, (code) => open.delete(name) && done(code ? Object.assign(new Error(code), { code }) : null, [])),
  );
  const ask = (...names: string[]) => names.forEach((name) => resolve(name, { all: true }, () => answered.push(name)));
  ask("a", "b");
  for (const name of ["a", "b"]) open.get(name)!("EAI_AGAIN");
  ask("a", "b", "b", "healthy");
  expect([...open.keys()]).toEqual(["a", "healthy"]);
  open.get("a")!("EAI_AGAIN");
  open.get("b")!();
  expect(answered).toEqual(["a", "b", "a", "b", "b"]);
  ask("a", "b");
  expect([...open.keys()]).toEqual(["healthy", "a", "b"]);
});
