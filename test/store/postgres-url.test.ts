import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { StartupError } from "../../src/config/startup-error.ts";
import { parsePostgresUrl, routesOf } from "../../src/store/postgres-url.ts";

const routes = (url: string, env = {}) =>
  routesOf(parsePostgresUrl(url, env)).map(({ host, port, ssl }) => `${host} ${port} ${ssl ? "tls" : "plain"}`);

describe("DATABASE_URL", () => {
  it.each([
    ["postgres://db/x", ["db 5432 tls", "db 5432 plain"]],
    ["postgres://db/x?sslmode=allow", ["db 5432 plain", "db 5432 tls"]],
    ["postgres://db/x?ssl=true", ["db 5432 tls"]],
    ["postgresql://u@a:1,[::1],b:2/x?sslmode=require", ["a 1 tls", "::1 5432 tls", "b 2 tls"]],
    ["postgresql:///x?host=a,b&port=7&sslmode=disable", ["a 7 plain", "b 7 plain"]],
    ["postgresql://u@/x?host=/run/pg&sslmode=require", ["/run/pg 5432 plain"]],
    ["postgresql://%2Frun%2Fpg:9/x", ["/run/pg 9 plain"]],
  ])("%s is tried in libpq's order", (url, expected) => expect(routes(url)).toEqual(expected));

  it("outranks libpq's variables, which fill in the rest", () => {
    expect(routes("postgres://db/x", { PGHOST: "other", PGPORT: "7", PGSSLMODE: "require" })).toEqual(["db 7 tls"]);
  });

  it("keeps what the web's URLs would change", () => {
    expect(parsePostgresUrl("postgres://u:a#b?c@db/x", {}).password).toBe("a#b?c");
    expect(parsePostgresUrl("postgres://db/x?password=a+b", {}).password).toBe("a+b");
  });

  it.each([
    ["postgres://u:hunter2@db/x?sslmod=require", "does not know: sslmod"],
    ["postgres://u:hunter2@db/x?sslmode=on", "sslmode must be one of disable, allow"],
    ["postgres://u:hunter2@db/x?sslmode=verify-ca", "Name its file with sslrootcert"],
    ["postgres://u:hunter2@db/x?sslrootcert=/no/such.crt", "/no/such.crt"],
    ["postgres://u:hunter2%@db/x", "%25"],
    ["postgres://u:hunter2/x", "must look like"],
  ])("%s is refused without its password", (url, cause) => {
    expect(() => routes(url)).toThrow(cause);
    expect(() => routes(url)).not.toThrow("hunter2");
  });

  it("gives back any escaped user, password and database, and fails on other text only with a reason", () => {
    const word = fc.string({ minLength: 1, unit: "grapheme" });
    const property = fc.property(word, word, word, fc.string(), (user, password, dbname, noise) => {
      const [u, p, d] = [user, password, dbname].map(encodeURIComponent);
      expect(parsePostgresUrl(`postgres://${u}:${p}@db/${d}`, {})).toMatchObject({ user, password, dbname });
      const outcome = (() => {
        try {
          return routes(`postgres://${noise}`);
        } catch (error) {
          return error;
        }
      })();
      expect(Array.isArray(outcome) || outcome instanceof StartupError).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
