import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { packagePath } from "../../src/config/package-files.ts";
import { readAdminToken } from "../../src/config/secret-files.ts";
import { resolveSecrets } from "../../src/config/secrets.ts";
import { loadSettings, SETTING_NAMES, SettingsError } from "../../src/config/settings.ts";
import { temporaryFolder } from "../support/cleanup.ts";

const KEY = Buffer.alloc(32, 7);

function problemsOf(env: Record<string, string>) {
  try {
    loadSettings(env);
    return [];
  } catch (error) {
    if (!(error instanceof SettingsError)) throw error;
    return error.problems;
  }
}

describe("settings", () => {
  it("need no variable, and take an empty one as unset", () => {
    expect(loadSettings({ DATABASE_URL: "", FLEETMEDIC_PORT: " " })).toMatchObject({
      databaseUrl: null,
      redisUrl: null,
      host: "127.0.0.1",
      port: 4000,
      allowedCommands: [],
      retention: { historyDays: 90 },
      tls: null,
      oidc: null,
    });
  });

  it("read lists, keys and grants", () => {
    const settings = loadSettings({
      FLEETMEDIC_ALLOWED_COMMANDS: "gke-gcloud-auth-plugin, aws eks get-token *,",
      FLEETMEDIC_PREVIOUS_ENCRYPTION_KEYS: KEY.toString("base64"),
      FLEETMEDIC_OIDC_ISSUER: "https://id.example.com",
      FLEETMEDIC_OIDC_AUDIENCE: "fleetmedic",
      FLEETMEDIC_OIDC_GRANTS: '[{"group":"sre","role":"operator","clusterSelector":"env=prod"}]',
    });
    expect(settings.allowedCommands).toEqual(["gke-gcloud-auth-plugin", "aws eks get-token *"]);
    expect(settings.previousEncryptionKeys).toEqual([KEY]);
    expect(settings.oidc?.grants).toMatchObject([{ group: "sre", role: "OPERATOR" }]);
  });

  it("report every problem at once, quoting no secret", () => {
    const problems = problemsOf({
      DATABASE_URL: "mysql://user:hunter2@db/x",
      FLEETMEDIC_PORT: "4e3",
      FLEETMEDIC_ADMIN_TOKEN: "hunter2",
      FLEETMEDIC_PREVIOUS_ENCRYPTION_KEYS: "hunter2",
      FLEETMEDIC_LOG_LEVEL: "loud",
      FLEETMEDIC_TLS_CERT_FILE: join(temporaryFolder(), "absent.pem"),
    });
    expect(problems.map((problem) => problem.split(":")[0])).toEqual([
      "DATABASE_URL",
      "FLEETMEDIC_PORT",
      "FLEETMEDIC_ADMIN_TOKEN",
      "FLEETMEDIC_PREVIOUS_ENCRYPTION_KEYS[0]",
      "FLEETMEDIC_LOG_LEVEL",
      "FLEETMEDIC_TLS_CERT_FILE",
      "FLEETMEDIC_ENCRYPTION_KEY",
      "FLEETMEDIC_TLS_KEY_FILE",
    ]);
    expect(problems.join()).not.toContain("hunter2");
  });

  it("refuse signing keys over plain HTTP, and a certificate that is none", () => {
    const oidc = { FLEETMEDIC_OIDC_AUDIENCE: "fleetmedic" };
    expect(problemsOf({ ...oidc, FLEETMEDIC_OIDC_ISSUER: "http://127.0.0.1:5556/dex" })).toEqual([]);
    expect(problemsOf({ ...oidc, FLEETMEDIC_OIDC_ISSUER: "http://localhost.example.com" }).join()).toContain("https");
    const file = packagePath("package.json");
    expect(problemsOf({ FLEETMEDIC_TLS_CERT_FILE: file, FLEETMEDIC_TLS_KEY_FILE: file }).join()).toContain("PEM pair");
  });

  it("are all in the manual", () => {
    const manual = readFileSync(packagePath("docs/settings.md"), "utf8");
    expect(SETTING_NAMES.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
  });
});

describe("secrets", () => {
  it("are generated once, for the owner's eyes only", () => {
    const dataDir = join(temporaryFolder(), "data");
    const settings = loadSettings({ FLEETMEDIC_DATA_DIR: dataDir });
    const secrets = resolveSecrets(settings);
    expect(resolveSecrets(settings)).toEqual(secrets);
    expect(readAdminToken(dataDir)).toBe(secrets.adminToken);
    expect(secrets.encryptionKey).toHaveLength(32);
    for (const name of ["admin-token", "encryption-key"])
      expect(statSync(join(dataDir, name)).mode & 0o777).toBe(0o600);
  });

  it("are not written when they are set", () => {
    const dataDir = join(temporaryFolder(), "data");
    expect(resolveSecrets({ dataDir, adminToken: "given", encryptionKey: KEY }).encryptionKey).toBe(KEY);
    expect(statSync(dataDir, { throwIfNoEntry: false })).toBeUndefined();
  });

  it("are never replaced when their file is damaged", () => {
    const dataDir = temporaryFolder();
    writeFileSync(join(dataDir, "encryption-key"), "half a key");
    expect(() => resolveSecrets(loadSettings({ FLEETMEDIC_DATA_DIR: dataDir }))).toThrow(/encryption-key must hold 32/);
    expect(readFileSync(join(dataDir, "encryption-key"), "utf8")).toBe("half a key");
  });
});
