import { beforeAll, describe, expect, test } from "vitest";
import { loadSettings } from "../../../src/config/settings.ts";
import { createOidcVerifier } from "../../../src/services/access/oidc.ts";
import { startIdentityProvider } from "../../support/oidc.ts";
import { startService, type TestService } from "../../support/service.ts";

const GRANTS = { FLEETMEDIC_OIDC_GRANTS: '[{"group": "sre", "role": "operator"}]' };
const OPERATOR = { grants: [{ role: "OPERATOR" }] };
const [MINUTE, HOUR] = [60_000, 3_600_000];

let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
let service: TestService;
let skippedMs = 0;
beforeAll(async () => {
  provider = await startIdentityProvider();
  service = await startService({ role: "api", env: { ...provider.env, ...GRANTS } });
});

/** What a newly started process has. */
function newVerifier(env: object) {
  const settings = loadSettings({ ...GRANTS, ...env }).oidc!;
  return createOidcVerifier(settings, { ...service.backend, now: () => Date.now() + skippedMs });
}

describe("while the identity provider is down", () => {
  async function signedIn() {
    skippedMs = 0;
    const own = await startIdentityProvider();
    const token = await own.token({ groups: ["sre"] });
    const verify = newVerifier(own.env);
    expect(await verify(token)).toMatchObject(OPERATOR);
    return { own, token, verify };
  }

  test("valid tokens pass for a day, in a process that starts meanwhile too", async () => {
    const { own, token, verify } = await signedIn();
    own.up = false;
    for (skippedMs of [11 * MINUTE, 23 * HOUR]) {
      expect(await verify(token)).toMatchObject(OPERATOR);
      expect(await newVerifier(own.env)(token)).toMatchObject(OPERATOR);
    }
    skippedMs = 25 * HOUR;
    await expect(verify(token)).rejects.toMatchObject({ code: "UNAVAILABLE" });
    await expect(newVerifier(own.env)(token)).rejects.toMatchObject({ code: "UNAVAILABLE" });
    own.up = true;
    skippedMs += MINUTE;
    expect(await verify(token)).toMatchObject(OPERATOR);
  });

  test("another issuer's stored keys are not used", async () => {
    await signedIn();
    const other = await startIdentityProvider();
    const token = await other.token({ groups: ["sre"] });
    other.up = false;
    await expect(newVerifier(other.env)(token)).rejects.toMatchObject({ code: "UNAVAILABLE" });
  });

  test("once it answers, a key that it has dropped is refused", async () => {
    const { own, token, verify } = await signedIn();
    await own.replaceKey();
    skippedMs = 11 * MINUTE;
    await expect(verify(token)).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
    await expect(newVerifier(own.env)(token)).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
  });
});

test("a new key is picked up, and unknown keys do not flood the provider", async () => {
  skippedMs = 0;
  const own = await startIdentityProvider();
  const settings = loadSettings({ ...GRANTS, ...own.env }).oidc!;
  let now = Date.now();
  const verify = createOidcVerifier(settings, { ...service.backend, now: () => now });
  const old = await own.token({ groups: ["sre"] });
  await verify(old);
  await own.replaceKey();
  now += 6000;
  expect(await verify(await own.token({ groups: ["sre"] }))).toMatchObject(OPERATOR);
  const before = own.requests;
  for (let i = 0; i < 20; i++) await expect(verify(old)).rejects.toMatchObject({ code: "UNAUTHENTICATED" });
  expect(own.requests).toBe(before);
});

test.each([
  ["realm_access.roles", { realm_access: { roles: ["sre"] } }, 1],
  ["resource_access.fleet.medic.roles", { resource_access: { "fleet.medic": { roles: ["sre"] } } }, 1],
  ["https://example.com/groups", { "https://example.com/groups": ["sre"] }, 1],
  ["resource_access.ours.roles", { resource_access: { theirs: { roles: ["sre"] } }, roles: ["sre"] }, 0],
  ["realm_access.0", { realm_access: ["sre"] }, 0],
])("groups at %s in %j give %i grants", async (path, claims, count) => {
  skippedMs = 0;
  const verify = newVerifier({ ...provider.env, FLEETMEDIC_OIDC_GROUPS_CLAIM: path });
  expect((await verify(await provider.token(claims))).grants).toHaveLength(count);
});

test.each([
  [{ _claim_names: { groups: "src1" }, _claim_sources: { src1: { endpoint: "unused" } } }, "too many groups"],
  [{ hasgroups: true }, "too many groups"],
  [{}, 'The token has no "groups" claim'],
  [{ groups: ["sales"] }, "is in FLEETMEDIC_OIDC_GRANTS"],
])("a token with %j is told why it has no grant", async (claims, cause) => {
  const answer = await service.request("{ clusters { totalCount } }", {}, await provider.token(claims));
  expect(answer.status).toBe(403);
  expect(JSON.stringify(answer)).toContain(JSON.stringify(cause).slice(1, -1));
});
