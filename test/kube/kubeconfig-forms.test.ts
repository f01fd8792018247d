import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { UnsecuredJWT } from "jose";
import { describe, expect, test } from "vitest";
import { KubeClient } from "../../src/kube/client.ts";
import { parseKubeconfig } from "../../src/kube/kubeconfig.ts";
import { clientOf } from "../simulator/support.ts";
import { onCleanup, temporaryFolder } from "../support/cleanup.ts";
import { workloadServer } from "../support/kube.ts";
import { optionalProgram, testProgram } from "../support/programs.ts";
import { run } from "../support/run.ts";
import { base64, certificate, kubeconfig, reply, scriptedServer, thrownBy } from "./support.ts";

const openssl = optionalProgram(["openssl"], "openssl");
const REVIEWS = "/apis/authentication.k8s.io/v1/selfsubjectreviews";

describe("a real API server sees the same user as from kubectl", () => {
  const impersonating = {
    as: "zoë",
    "as-uid": "7",
    "as-groups": ["a", "b"],
    "as-user-extra": { "x.io/é": ["1", "2"] },
  };
  const unused = { exec: { apiVersion: "client.authentication.k8s.io/v1beta1", command: "never-run" } };
  test.each<[string, object, object, ((text: string) => string)?]>([
    ["with unknown fields", { novel: 1, extensions: [{ name: "x", extension: { a: 1 } }] }, { novel: 1 }],
    ["with impersonation", {}, impersonating],
    ["with a command beside a token", {}, unused],
    ["with a key and no certificate", {}, { "client-key-data": base64(certificate.key) }],
    ["with a repeated key", {}, {}, (json) => json.replace('"token":', '"token":"old","token":')],
    ["with a second document", {}, {}, (json) => `---\n${json}\n---\nother: 1\n`],
    [
      "with a YAML 1.1 boolean",
      { "certificate-authority-data": null, "insecure-skip-tls-verify": "FLAG" },
      {},
      (json) => `---\n${json.replace('"FLAG"', " yes")}`,
    ],
  ])("%s", async (_, cluster, user, edit = (json) => json) => {
    const { url, ca, token } = await workloadServer();
    const json = kubeconfig({ server: url, "certificate-authority-data": base64(ca), ...cluster }, { token, ...user });
    const folder = temporaryFolder();
    writeFileSync(join(folder, "config"), edit(json));
    const flags = [`--kubeconfig=${join(folder, "config")}`, `--cache-dir=${folder}`];
    const theirs = JSON.parse(await run(await testProgram("kubectl"), [...flags, "auth", "whoami", "-o=json"]));
    expect(await clientOf(edit(json)).create(REVIEWS, {})).toMatchObject({ status: theirs.status });
  });
});

test.each(["http://127.0.0.1:8001", "127.0.0.1:8001"])("%s is plain HTTP, and is given no credentials", (server) => {
  const config = parseKubeconfig(kubeconfig({ server }), []);
  expect(config.server).toBe("http://127.0.0.1:8001");
  expect(JSON.stringify(config)).not.toContain("s3cret");
});

test("a user, query and fragment are no part of the server's name", () => {
  expect(parseKubeconfig(kubeconfig({ server: "https://me:s3%20cret@127.0.0.1:1/k8s?a#b" }, {}), [])).toMatchObject({
    server: "https://127.0.0.1:1/k8s",
    authorization: `Basic ${base64("me:s3 cret")}`,
  });
});

test("aliases that expand without end are refused", () => {
  const levels = Array.from({ length: 40 }, (_, n) => `l${n + 1}: &l${n + 1} [*l${n}, *l${n}]`).join("\n");
  for (const bomb of ["*l40", "&self [*self]"]) {
    const yaml = `l0: &l0 [x]\n${levels}\ncontexts: [{name: c, context: {cluster: c}}]
clusters: [{name: c, cluster: {server: "https://127.0.0.1:1", extensions: [{name: x, extension: ${bomb}}]}}]`;
    expect(thrownBy(() => parseKubeconfig(yaml, [])).message).toContain("once its aliases are expanded");
  }
});

test.skipIf(!openssl)("an intermediate authority is trusted without its root, and its sibling is not", async () => {
  const folder = temporaryFolder();
  async function issue(name: string, issuer: string | null, extension = "basicConstraints=critical,CA:true") {
    const [cert, key] = [join(folder, `${name}.crt`), join(folder, `${name}.key`)];
    const signer = issuer ? ["-CA", join(folder, `${issuer}.crt`), "-CAkey", join(folder, `${issuer}.key`)] : [];
    const request = ["req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", `/CN=${name}`, "-addext", extension];
    await run(openssl!, [...request, "-config", "/dev/null", "-out", cert, "-keyout", key, ...signer]);
    return { cert: readFileSync(cert, "utf8"), key: readFileSync(key, "utf8") };
  }
  await issue("root", null);
  const [middle, sibling] = [await issue("middle", "root"), await issue("sibling", "root")];
  const leaf = await issue("leaf", "middle", "subjectAltName=IP:127.0.0.1");
  const server = await scriptedServer((_request, response) => reply(response, 200, {}), leaf);
  const get = (ca: string) =>
    clientOf(kubeconfig({ server: server.url, "certificate-authority-data": base64(ca) })).get("/");
  expect(await get(middle.cert)).toEqual({});
  await expect(get(sibling.cert)).rejects.toMatchObject({ kind: "certificate" });
});

describe("a credential command", () => {
  async function withCommand(cluster: object, exec: object, status: object = {}) {
    const log = join(temporaryFolder(), "runs");
    const source = `const fs = require("node:fs"), log = ${JSON.stringify(log)};
      fs.appendFileSync(log, process.env.KUBERNETES_EXEC_INFO + "\\n");
      console.log(JSON.stringify({ status: { ...${JSON.stringify(status)}, token: "t" + fs.statSync(log).size } }));`;
    const state = { refused: "", cluster };
    const server = await scriptedServer(({ headers }, response) =>
      reply(response, headers.authorization === state.refused ? 401 : 200, {}),
    );
    const user = { exec: { command: process.execPath, args: ["-e", source], ...exec } };
    const client = new KubeClient(() =>
      parseKubeconfig(kubeconfig({ server: server.url, ...state.cluster }, user), [process.execPath]),
    );
    onCleanup(() => client.close());
    await client.get("/");
    const runs = () =>
      readFileSync(log, "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line));
    return { server, client, state, runs };
  }

  test("is given the cluster's exec extension if it asks for the cluster, and not otherwise", async () => {
    const config = { shootRef: { namespace: "garden-team", name: "shop" }, gardenClusterIdentity: "landscape" };
    const extensions = [
      { name: "other", extension: { a: 1 } },
      { name: "client.authentication.k8s.io/exec", extension: config },
    ];
    const asking = await withCommand({ extensions, "tls-server-name": "localhost" }, { provideClusterInfo: true });
    expect(asking.runs()[0].spec.cluster).toEqual({
      server: asking.server.url,
      "tls-server-name": "localhost",
      "certificate-authority-data": base64(certificate.cert),
      config,
    });
    expect((await withCommand({ extensions }, {})).runs()[0].spec).toEqual({ interactive: false });
  });

  test.each([{}, { expirationTimestamp: "2999-01-01T00:00:00Z" }])(
    "that prints %j runs again after a 401 or a new kubeconfig, but not at each refresh",
    async (status) => {
      const { server, client, state, runs } = await withCommand({}, {}, status);
      expect([await client.refresh(), runs().length]).toEqual([false, 1]);
      state.refused = server.seen.requests[0]!.headers.authorization!;
      await client.get("/");
      expect([await client.refresh(), runs().length]).toEqual([false, 2]);
      state.cluster = { "tls-server-name": "localhost" };
      expect([await client.refresh(), runs().length]).toEqual([true, 3]);
    },
  );

  test("may be given the variables that its own entry lists", () => {
    const allowed = ["TENANT=* MODE=quiet plugin", "PATH=* other"];
    const parse = (name: string, value: string) => () =>
      parseKubeconfig(kubeconfig({}, { exec: { command: "plugin", args: ["a"], env: [{ name, value }] } }), allowed);
    expect(parse("TENANT", "https://a/b")).not.toThrow();
    expect(parse("MODE", "quiet")).not.toThrow();
    expect(parse("MODE", "loud")).toThrow("user.exec.env");
    expect(parse("PATH", "bin")).toThrow("user.exec.env");
  });
});

describe("the oidc auth-provider", () => {
  const idToken = (subject: string, lasting: string) =>
    new UnsecuredJWT({ sub: subject }).setExpirationTime(lasting).encode();

  async function withProvider(config: object) {
    const issued: string[] = [];
    const state = { refused: "" };
    const issuer = await scriptedServer(async (request, response) => {
      if (request.method === "GET") return reply(response, 200, { token_endpoint: `${issuer.url}/token` });
      const isCurrent = new URLSearchParams(await text(request)).get("refresh_token") === `s3cret-${issued.length}`;
      if (!isCurrent || request.headers.authorization !== `Basic ${base64("us:pw")}`) return reply(response, 400, {});
      issued.push(idToken(`user-${issued.length}`, "1h"));
      reply(response, 200, { id_token: issued.at(-1), refresh_token: `s3cret-${issued.length}` });
    });
    const server = await scriptedServer(({ headers }, response) =>
      reply(response, headers.authorization === state.refused ? 401 : 200, { as: headers.authorization }),
    );
    const whole = {
      "idp-issuer-url": issuer.url,
      "idp-certificate-authority-data": base64(certificate.cert),
      "client-id": "us",
      "client-secret": "pw",
      ...config,
    };
    const newClient = () => clientOf(server.kubeconfig({ "auth-provider": { name: "oidc", config: whole } }));
    return { issued, state, newClient };
  }

  test("uses a token that is still valid", async () => {
    const token = idToken("first", "1h");
    const { issued, newClient } = await withProvider({ "id-token": token, "refresh-token": "s3cret-0" });
    expect([await newClient().get("/"), issued]).toEqual([{ as: `Bearer ${token}` }, []]);
  });

  test("renews one that has expired or is refused, once for all clients, with the latest refresh token", async () => {
    const config = { "id-token": idToken("first", "1h ago"), "refresh-token": "s3cret-0" };
    const { issued, state, newClient } = await withProvider(config);
    const clients = [newClient(), newClient()];
    for (const count of [1, 2]) {
      const answers = await Promise.all(clients.map((client) => client.get("/")));
      expect(issued).toHaveLength(count);
      state.refused = `Bearer ${issued.at(-1)}`;
      expect(answers).toEqual([{ as: state.refused }, { as: state.refused }]);
    }
  });

  test.each([
    [{}, /there is no refresh-token$/],
    [{ "refresh-token": "s3cret-9" }, /cannot be renewed: https:[\d./:]+token answered 400\.$/],
  ])("says why it has no token: %j", async (config, message) => {
    await expect((await withProvider(config)).newClient().get("/")).rejects.toThrow(message);
  });
});
