import { beforeAll, describe, expect, it } from "vitest";
import { applyManifests } from "../../../src/services/configuration/apply.ts";
import { seedCluster } from "../../graphql/seed.ts";
import { startService, type TestService } from "../../support/service.ts";
import { callerWith, codes, policy, policyApi, where } from "./support.ts";

let service: TestService;
let clusterId: number;
let admin: ReturnType<typeof policyApi>;
let operator: ReturnType<typeof policyApi>;
let serial = 0;

beforeAll(async () => {
  service = await startService({ role: "api" });
  clusterId = await seedCluster(service, { name: "blue", labels: { team: "blue" } });
  [admin, operator] = [policyApi(service), await callerWith(service, "OPERATOR")];
});

const braked = (brakes: object) => ({ remediation: { brakes } });
const OFF = braked({ controlPlane: { enabled: false } });
const NATIVE = { delivery: "Native", presets: ["cluster-api"] };
const NARROW = { ...where({ team: "blue" }), selector: { matchLabels: { pool: "a" } } };
const forbidden = (field: string) => ({ code: "FORBIDDEN", message: expect.stringContaining(field) });

async function stored(...specs: object[]) {
  const name = `policy-${serial++}`;
  for (const spec of specs) expect(codes(await admin.apply([policy(name, spec)]))).toEqual([]);
  return name;
}

describe("an operator", () => {
  it.each([
    ["clusterOutage", "percent", 61, 59],
    ["clusterOutage", "minNodes", 4, 2],
    ["zoneOutage", "deletedNodesAfterSeconds", 1799, 1801],
    ["upgrading", "expiresAfterSeconds", 3599, 3601],
    ["chain", "retryLimit", 4, 2],
    ["chain", "backoffSeconds", 59, 61],
    ["chain", "resetAfterSeconds", 3599, 3601],
    ...["clusterOutage", "zoneOutage", "controlPlane", "upgrading", "chain"].map(
      (brake) => [brake, "enabled", false, true] as const,
    ),
  ])("may not set %s.%s to %s, but may to %s", async (brake, setting, looser, tighter) => {
    const name = await stored();
    const apply = (value: unknown) => operator.apply([policy(name, braked({ [brake]: { [setting]: value } }))]);
    await expect(apply(looser)).rejects.toMatchObject(forbidden(`spec.remediation.brakes.${brake}.${setting}`));
    expect(await admin.get(name)).toBeNull();
    expect(codes(await apply(tighter))).toEqual([]);
  });

  it.each([
    ["drop a tighter value", braked({ chain: { retryLimit: 1 } }), {}, "retryLimit"],
    ["deliver natively", {}, NATIVE, "spec.delivery"],
    ["take an exception to more clusters", { ...OFF, ...NARROW }, { ...OFF, selector: NARROW.selector }, "enabled"],
    ["take an exception to more Machines", { ...OFF, ...NARROW }, { ...OFF, ...where({ team: "blue" }) }, "enabled"],
    ["raise an exception over other policies", OFF, { ...OFF, priority: 1 }, "enabled"],
    ["take native delivery to more clusters", { ...NATIVE, ...where({ team: "blue" }) }, NATIVE, "spec.delivery"],
    [
      "take an exception to another class",
      { ...OFF, clusterClass: { name: "a", controlPlane: true } },
      { ...OFF, clusterClass: { name: "b", controlPlane: true } },
      "enabled",
    ],
  ])("may not %s", async (_, before, after, field) => {
    const name = await stored(before);
    await expect(operator.apply([policy(name, after)])).rejects.toMatchObject(forbidden(field));
    expect(codes(await admin.apply([policy(name, after)]))).toEqual([]);
  });

  it.each([
    ["edit the checks beside an admin's exception", OFF, { ...OFF, presets: ["cluster-api"] }],
    ["narrow an exception", OFF, { ...OFF, ...NARROW, priority: -1 }],
    ["lessen an exception", braked({ chain: { retryLimit: 9 } }), braked({ chain: { retryLimit: 5 } })],
    ["end native delivery", NATIVE, {}],
    ["widen a policy that has the default brakes", NARROW, { priority: 5 }],
  ])("may %s", async (_, before, after) => {
    expect(codes(await operator.apply([policy(await stored(before), after)]))).toEqual([]);
  });

  it("cannot loosen a brake by a rollback, a restoring, a class default or a rollout", async () => {
    const refused = forbidden("controlPlane.enabled");
    const name = await stored(OFF, {});
    await expect(operator.rollBack({ name })).rejects.toMatchObject(refused);

    const archived = await stored(OFF);
    await operator.archive({ name: archived });
    await expect(operator.apply([policy(archived, OFF)])).rejects.toMatchObject(refused);

    const target = { name: "standard", controlPlane: true };
    await expect(operator.setDefault({ target, spec: OFF })).rejects.toMatchObject(refused);

    const start =
      "mutation ($files: [ManifestFileInput!]!) { rolloutStart(input: { files: $files }) { rollout { id } } }";
    const files = [{ name: "next.json", content: JSON.stringify(policy(name, OFF)) }];
    await expect(operator.query(start, { files })).rejects.toMatchObject(refused);
    expect((await admin.get(name)).latestVersion.version).toBe(2);
    expect((await admin.query(start, { files })).rolloutStart.rollout).not.toBeNull();
  });

  it.each([1, null])("cannot bring an exception to a cluster that a rollout left at version %s", async (version) => {
    const policyName = await stored({}, OFF);
    await service.backend.database.policyPin.create({ data: { policyName, clusterId, version } });
    await expect(operator.apply([policy(policyName, OFF)])).rejects.toMatchObject(forbidden("controlPlane.enabled"));
  });
});

describe("an operator whose edit passes Machines to another policy", () => {
  const STRICT = braked({ chain: { retryLimit: 0 } });
  const inPool = (pool: string) => ({ selector: { matchLabels: { pool } } });
  /** A cluster of one Machine in the pool a, and policies for it that outrank those of the other tests. */
  async function arena(name: string, specs: Record<string, { priority: number }>) {
    await seedCluster(service, { name, labels: { arena: name }, machines: [{ name, labels: { pool: "a" } }] });
    const own = (suffix: string, spec: object) => policy(`${name}-${suffix}`, { ...where({ arena: name }), ...spec });
    await admin.apply(Object.entries(specs).map(([suffix, spec]) => own(suffix, spec)));
    return own;
  }

  it("may not outrank a tighter one, unless it keeps the brakes or leaves its Machines alone", async () => {
    const own = await arena("outrank", { strict: { priority: 100, ...STRICT } });
    await expect(operator.apply([own("mine", { priority: 101 })])).rejects.toMatchObject(
      forbidden("from HealthPolicy outrank-strict to outrank-mine"),
    );
    expect(codes(await operator.apply([own("below", { priority: 99 })]))).toEqual([]);
    expect(codes(await operator.apply([own("beside", { priority: 101, ...inPool("b") })]))).toEqual([]);
    expect(codes(await operator.apply([own("mine", { priority: 101, ...STRICT })]))).toEqual([]);
  });

  it("may not uncover an exception by archiving, narrowing or lowering the one above it", async () => {
    const own = await arena("uncover", { top: { priority: 101 }, loose: { priority: 100, ...OFF } });
    const refused = forbidden("controlPlane.enabled");
    await expect(operator.archive({ name: "uncover-top" })).rejects.toMatchObject(refused);
    await expect(operator.apply([own("top", { priority: 101, ...inPool("b") })])).rejects.toMatchObject(refused);
    await expect(operator.apply([own("top", { priority: 99 })])).rejects.toMatchObject(refused);
    expect(codes(await operator.archive({ name: "uncover-loose" }))).toEqual([]);
  });
});

it("an admin of some clusters loosens brakes there, and not where it is only an operator", async () => {
  const grants = [
    { role: "OPERATOR", clusterSelector: null },
    { role: "ADMIN", ...where({ team: "blue" }) },
  ] as const;
  const context = {
    ...service.backend,
    caller: { name: "mixed", grants: [...grants], tokenId: null, expiresAt: null },
  };
  const apply = (spec: object) =>
    applyManifests(context, { files: [{ name: "a.json", content: JSON.stringify(policy("mixed", spec)) }] });
  await expect(apply(OFF)).rejects.toMatchObject(forbidden("controlPlane.enabled"));
  expect((await apply({ ...OFF, ...where({ team: "blue" }) })).policies).toMatchObject([{ outcome: "CREATED" }]);
});
