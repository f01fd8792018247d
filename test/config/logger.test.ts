import { describe, expect, it } from "vitest";
import { createLogger, type Logger } from "../../src/config/logger.ts";

const SECRET = "s3cr3t-0123456789abcdef";

function lineOf(write: (log: Logger) => void) {
  const lines: string[] = [];
  write(createLogger("info", { write: (line) => lines.push(line) }));
  expect(lines).toHaveLength(1);
  return lines.join();
}

describe("the logger", () => {
  it.each<[string, (log: Logger) => void]>([
    ["a nested field", (log) => log.info({ users: [{ user: { token: SECRET } }] })],
    ["a header", (log) => log.info({ headers: { Authorization: SECRET } })],
    ["a child's binding", (log) => log.child({ kubeconfig: { text: SECRET } }).info("hello")],
    ["a client key", (log) => log.info({ "client-key-data": SECRET })],
    ["an encryption key", (log) => log.info({ previousEncryptionKeys: [SECRET] })],
    ["a URL's password", (log) => log.info(`cannot reach redis://:${SECRET}@db:6379`)],
    ["a URL's query", (log) => log.info({ url: `/graphql?access_token=${SECRET}` })],
    ["one of our tokens", (log) => log.info(`refused fleetmedic_${SECRET.padEnd(43, "A")}`)],
    ["a Slack address", (log) => log.info(`POST https://hooks.slack.com/services/T0/B0/${SECRET}`)],
    ["an error's cause", (log) => log.warn({ err: new Error("no", { cause: new Error(`Bearer ${SECRET}`) }) })],
    ["an error's baggage", (log) => log.warn({ err: Object.assign(new Error("no"), { args: [SECRET] }) })],
    ["a private key", (log) => log.info(`-----BEGIN EC PRIVATE KEY-----\n${SECRET}\n-----END EC PRIVATE KEY-----`)],
  ])("hides a secret in %s", (_, write) => {
    expect(lineOf(write)).not.toContain(SECRET);
  });

  it("keeps the rest, on one line of JSON", () => {
    const line = lineOf((log) => log.warn({ cluster: "one", key: "a/b", err: new Error("reset") }, "lost\n\u001b[2J"));
    expect(JSON.parse(line)).toMatchObject({ level: "warn", cluster: "one", key: "a/b", err: { message: "reset" } });
    expect(line.trimEnd()).not.toMatch(/\p{Cc}/u);
  });
});
