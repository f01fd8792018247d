import { mkdirSync, writeFileSync } from "node:fs";
import type { RequestOptions } from "node:https";
import { join } from "node:path";
import { KubeConfig } from "@kubernetes/client-node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isKubeError } from "../../src/kube/errors.ts";
import { inClusterConfig } from "../../src/kube/in-cluster.ts";
import { inlineKubeconfig } from "../../src/kube/inline-kubeconfig.ts";
import { parseKubeconfig } from "../../src/kube/kubeconfig.ts";
import { temporaryFolder } from "../support/cleanup.ts";
import { base64, certificate, kubeconfig, thrownBy } from "./support.ts";

const refusal = (text: string, allowed: string[] = []) => thrownBy(() => parseKubeconfig(text, allowed));
const clientCertificate = {
  "client-certificate-data": base64(certificate.cert),
  "client-key-data": base64(certificate.key),
};

test("it gives the TLS options and headers that the Kubernetes library would", async () => {
  const text = kubeconfig({ "tls-server-name": "api.test" }, { ...clientCertificate, token: "s3cret", as: "ops" });
  const library = new KubeConfig();
  library.loadFromString(text);
  const options: RequestOptions = {};
  await library.applyToHTTPSOptions(options);
  const config = parseKubeconfig(text, []);
  expect(options).toMatchObject({
    ca: Buffer.from(config.ca!),
    cert: Buffer.from(config.cert!),
    key: Buffer.from(config.key!),
    servername: config.tlsServerName,
    headers: {
      Authorization: config.authorization,
      "Impersonate-User": config.impersonation?.["impersonate-user"]?.[0],
    },
  });
});

test.each([
  ["cluster.certificate-authority", { "certificate-authority": "ca.crt" }, {}],
  ["cluster.proxy-url", { "proxy-url": "ftp://me:s3cret@127.0.0.1:1" }, {}],
  ["must be an https or http URL", { server: "ftp://127.0.0.1:1" }, {}],
  ["cluster.server is not a URL", { server: "s3cret" }, {}],
  ["cluster.server must be given", { server: null }, {}],
  ["not PEM in base64", { "certificate-authority-data": "s3cret" }, {}],
  ["user.client-certificate names", {}, { "client-certificate": "a.crt" }],
  ["user.client-key names", {}, { "client-key": "a.key" }],
  ["user.token-file", {}, { "token-file": "token" }],
  ["user.tokenFile", {}, { tokenFile: "token" }],
  ["user.auth-provider", {}, { "auth-provider": { name: "gcp", config: { "access-token": "s3cret" } } }],
  ['user.exec runs "aws"', {}, { exec: { command: "aws", args: ["s3cret"] } }],
  ["cannot be sent in a header", {}, { token: "s3cret\r\nx: y" }],
  ["needs both", {}, { "client-certificate-data": base64(certificate.cert) }],
  ["but no user with as", {}, { "as-groups": ["ops"] }],
  [
    "idp-certificate-authority names",
    {},
    { "auth-provider": { name: "oidc", config: { "idp-certificate-authority": "ca.crt" } } },
  ],
])("it refuses: %s", (message, cluster, user) => {
  const error = refusal(kubeconfig(cluster, user));
  expect(error).toMatchObject({ kind: "kubeconfig", message: expect.stringContaining(message) });
  expect(error.message).not.toContain("s3cret");
});

test("it names every problem at once", () => {
  const { message } = refusal(kubeconfig({ "proxy-url": "x" }, { tokenFile: "t", exec: { command: "sh" } }));
  expect(message).toMatch(/proxy-url.*tokenFile.*exec/);
});

test("a link-local server is refused while parsing, before any client exists", () => {
  expect(refusal(kubeconfig({ server: "https://[fe80::1]:6443" }))).toMatchObject({
    kind: "address",
    retryable: false,
  });
});

test.each([
  ["users:\n- token: s3cret\n   x: [", "not valid YAML or JSON (line"],
  ["s3cret", "no list of clusters"],
  ["clusters: []", "no current-context"],
  ["clusters: []\ncurrent-context: gone", 'no context "gone"'],
  [kubeconfig().replace('"name":"u"', '"name":"v"'), 'no user "u"'],
  [kubeconfig().replace('"users":[', '"users":[{"name":"u"},'), "more than one user"],
])("a broken file is explained and not quoted: %#", (text, message) => {
  expect(refusal(text).message).toContain(message);
  expect(refusal(text).message).not.toContain("s3cret");
});

test("a damaged kubeconfig is read or refused, and its token is never quoted", () => {
  const token = "x".repeat(20) + "s3cret".repeat(20);
  const text = kubeconfig({ "certificate-authority-data": undefined }, { token });
  const property = fc.property(fc.nat(text.length), fc.nat(8), fc.string({ maxLength: 4 }), (at, cut, insert) => {
    try {
      return parseKubeconfig(text.slice(0, at) + insert + text.slice(at + cut), []).server.length > 0;
    } catch (error) {
      return isKubeError(error, "kubeconfig") && !error.message.includes("s3crets3cret");
    }
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test("other contexts are never looked at", () => {
  const text = kubeconfig().replace('"users":[', '"users":[{"name":"other","user":{"token-file":"/absent"}},');
  expect(parseKubeconfig(text, []).authorization).toBe("Bearer s3cret");
});

const withCommand = (command: string, args: string[], env: object[] = []) =>
  kubeconfig({}, { exec: { command, args, env } });

test("a command must be listed as it is written, with its arguments if the entry has any", () => {
  const allowed = ["plugin", "aws eks get-token --cluster-name *"];
  const eks = ["eks", "get-token", "--cluster-name"];
  expect(parseKubeconfig(withCommand("plugin", ["--any"]), allowed).command?.command).toBe("plugin");
  expect(parseKubeconfig(withCommand("aws", [...eks, "one"]), allowed).command?.command).toBe("aws");
  for (const text of [
    withCommand("./plugin", []),
    withCommand("aws", ["s3", "ls"]),
    withCommand("aws", [...eks, "--debug"]),
    withCommand("aws", [...eks, "one", "--debug"]),
  ]) {
    expect(refusal(text, allowed).message).toContain("user.exec runs");
  }
});

test.each([
  ["PATH", "bin"],
  ["LD_PRELOAD", "x"],
  ["NODE_OPTIONS", "x"],
  ["AWS_CONFIG_FILE", "x"],
  ["AWS_REGION", "host/path"],
])("a command may not be given %s=%s", (name, value) => {
  expect(refusal(withCommand("aws", [], [{ name, value }]), ["aws"]).message).toContain("user.exec.env");
});

test("inlining reads files beside the kubeconfig and leaves other contexts behind", async () => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, "pki"));
  const files = { "pki/ca.crt": certificate.cert, "pki/me.key": certificate.key, token: "s3cret\n" };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const config = `current-context: a
contexts: [{name: a, context: {cluster: c, user: a, namespace: team}}, {name: b, context: {cluster: c, user: b}}]
clusters: [{name: c, cluster: {server: "https://127.0.0.1:1", certificate-authority: pki/ca.crt}}]
users:
- {name: a, user: {client-certificate: pki/ca.crt, client-key: ${join(folder, "pki/me.key")}, tokenFile: token}}
- {name: b, user: {token: private, client-key: absent.key}}`;
  const text = await inlineKubeconfig(config, folder);
  expect(text).not.toContain("private");
  expect(parseKubeconfig(text, [])).toMatchObject({
    ...certificate,
    ca: certificate.cert,
    authorization: "Bearer s3cret",
    namespace: "team",
  });
  await expect(inlineKubeconfig(config, folder, "b")).rejects.toThrow("absent.key cannot be read (ENOENT)");
});

test("in-cluster credentials come from the service account's files", async () => {
  const folder = temporaryFolder();
  const env = { KUBERNETES_SERVICE_HOST: "::1", KUBERNETES_SERVICE_PORT: "6443" };
  await expect(inClusterConfig({}, folder)).rejects.toThrow("not running in a Pod");
  writeFileSync(join(folder, "ca.crt"), certificate.cert);
  await expect(inClusterConfig(env, folder)).rejects.toThrow("token cannot be read");
  writeFileSync(join(folder, "token"), "one\n");
  expect(await inClusterConfig(env, folder)).toMatchObject({
    server: "https://[::1]:6443",
    authorization: "Bearer one",
  });
});
