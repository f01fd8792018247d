import { beforeAll, describe, expect, it } from "vitest";
import { seedCluster } from "../../graphql/seed.ts";
import { startService, type TestService } from "../../support/service.ts";
import { callerWith, codes, policy, policyApi, readyFor, where } from "./support.ts";

let service: TestService;
let admin: ReturnType<typeof policyApi>;
let operator: ReturnType<typeof policyApi>;
let blue: ReturnType<typeof policyApi>;

beforeAll(async () => {
  service = await startService({ role: "api" });
  for (const team of ["blue", "red"]) await seedCluster(service, { name: team, labels: { team } });
  admin = policyApi(service);
  [operator, blue] = [await callerWith(service, "OPERATOR"), await callerWith(service, "OPERATOR", "team=blue")];
});

const DISK = { checks: { unhealthyNodeConditions: [{ type: "DiskPressure", status: "True", timeoutSeconds: 60 }] } };
const LOCKED = { ...readyFor(300), locks: { rules: ["Ready"], brakes: ["clusterOutage"] } };
const outcomes = ({ policies }) => policies.map(({ name, outcome, version }) => `${name} ${outcome} ${version}`);
const messages = (list) => list.map(({ message }) => message).join(" ");

async function rulesOf(name: string, version: number) {
  const { healthPolicy } = await admin.query(
    `{ healthPolicy(name: "${name}") { version(version: ${version}) { rules { rule timeoutSeconds } } } }`,
  );
  return healthPolicy.version.rules.map(({ rule, timeoutSeconds }) => `${rule} ${timeoutSeconds}`);
}

/** A base and a child of it, which select only Machines with a label of their own. */
async function family(name: string, base: object = readyFor(300), child: object = DISK) {
  const files = [
    policy(`${name}-child`, { extends: name, ...where({ team: "blue" }), ...child }),
    policy(name, { selector: { matchLabels: { name } }, ...base }),
  ];
  expect(outcomes(await admin.apply(files))).toEqual([`${name}-child CREATED 1`, `${name} CREATED 1`]);
  const [childFile, baseFile] = files;
  return { files, childFile, editBase: (spec: object) => policy(name, { ...baseFile.spec, ...spec }) };
}

describe("a policy that extends another", () => {
  it("is stored as written, judges with both, and says where each value comes from", async () => {
    const { files, childFile } = await family("shown", LOCKED);
    expect(outcomes(await admin.apply(files))).toEqual(["shown-child UNCHANGED 1", "shown UNCHANGED 1"]);
    const { healthPolicy } = await blue.query(`{ healthPolicy(name: "shown-child") { activeVersion { spec yaml selector
      base { name version policy { viewerCanEdit children { nodes { name } } } } values { path origin lockedBy } } } }`);
    const { spec, yaml, selector, base, values } = healthPolicy.activeVersion;
    expect([spec, selector]).toEqual([childFile.spec, "name=shown"]);
    expect(outcomes(await blue.apply([yaml]))).toEqual(["shown-child UNCHANGED 1"]);
    expect(base).toEqual({
      name: "shown",
      version: 1,
      policy: { viewerCanEdit: false, children: { nodes: [{ name: "shown-child" }] } },
    });
    expect(values).toEqual(
      expect.arrayContaining([
        { path: "checks.unhealthyNodeConditions[0]", origin: "HealthPolicy shown-child, version 1", lockedBy: null },
        {
          path: "checks.unhealthyNodeConditions[1]",
          origin: "HealthPolicy shown, version 1 (locked)",
          lockedBy: "shown",
        },
        {
          path: "remediation.brakes.clusterOutage.percent",
          origin: "Fleetmedic's default (locked by shown)",
          lockedBy: "shown",
        },
        { path: "remediation.brakes.zoneOutage.percent", origin: "Fleetmedic's default", lockedBy: null },
      ]),
    );
  });

  it("gets a new version when any base above it changes, and its old one keeps the old values", async () => {
    const { editBase } = await family("top");
    await admin.apply([policy("top-grandchild", { extends: "top-child" })]);
    const applied = await admin.apply([editBase(readyFor(200))]);
    expect(outcomes(applied)).toEqual(["top UPDATED 2", "top-child UPDATED 2", "top-grandchild UPDATED 2"]);
    expect(applied.policies[1].diff.unified).toMatch(/\+ +extends: top \(version 2\)[\s\S]*\+ +timeoutSeconds: 200/);
    expect(await rulesOf("top-grandchild", 1)).toEqual(["DiskPressure=True 60", "Ready=False 300"]);
    expect(await rulesOf("top-grandchild", 2)).toEqual(["DiskPressure=True 60", "Ready=False 200"]);
    await admin.rollBack({ name: "top" });
    expect(await rulesOf("top-grandchild", 3)).toEqual(["DiskPressure=True 60", "Ready=False 300"]);
  });

  it("is rolled back to its own earlier text, on today's base", async () => {
    const { editBase, childFile } = await family("back");
    await admin.apply([policy("back-child", { ...childFile.spec, checks: {} })]);
    await admin.apply([editBase(readyFor(200))]);
    expect((await blue.rollBack({ name: "back-child" })).change).toMatchObject({ version: 4 });
    expect(await rulesOf("back-child", 4)).toEqual(["DiskPressure=True 60", "Ready=False 200"]);
  });

  it("is refused with a base that is missing, archived or beneath it", async () => {
    const { editBase } = await family("ring");
    await admin.apply([policy("retired", where({ team: "none" }))]);
    await admin.archive({ name: "retired" });
    for (const [file, text] of [
      [policy("stray", { extends: "nothing" }), "extends nothing, which does not exist"],
      [policy("stray", { extends: "retired" }), "extends retired, which is archived"],
      [editBase({ extends: "ring-child" }), "ring-child extends ring extends ring-child"],
    ] as const) {
      const { userErrors } = await admin.apply([file]);
      expect(userErrors).toMatchObject([{ code: "INVALID", file: "0.yaml", field: "spec.extends" }]);
      expect(messages(userErrors)).toContain(text);
    }
  });

  it("keeps its base from being archived, until it is archived itself", async () => {
    await family("kept");
    expect(messages((await admin.archive({ name: "kept" })).userErrors)).toContain("is the base of kept-child");
    await admin.archive({ name: "kept-child" });
    expect(codes(await admin.archive({ name: "kept" }))).toEqual([]);
  });

  it("is exported and delivered to Cluster API with its base's rules", async () => {
    const { editBase } = await family("native", readyFor(300), { ...DISK, delivery: "Native" });
    const { policiesExport } = await blue.query(
      `{ policiesExport(names: ["native-child"], format: V1BETA2) { yaml } }`,
    );
    expect(policiesExport.yaml).toMatch(/DiskPressure[\s\S]*Ready/);
    const { userErrors } = await admin.apply([editBase({ remediation: { recoverySeconds: 5 } })]);
    expect(userErrors).toMatchObject([{ code: "INVALID", field: "spec.remediation.recoverySeconds" }]);
    expect(messages(userErrors)).toContain("native-child");
  });
});

describe("locks", () => {
  it("refuse a child's edit that weakens them, but no child can refuse a new lock", async () => {
    const { editBase, childFile } = await family("late", readyFor(300), readyFor(900));
    const locked = await admin.apply([editBase(LOCKED)]);
    expect(messages(locked.warnings)).toContain("late-child cannot weaken the rule Ready=False for 300s");
    expect(await rulesOf("late-child", 2)).toEqual(["Ready=False 300"]);
    expect(outcomes(await blue.apply([childFile]))).toEqual(["late-child UNCHANGED 2"]);
    const edit = (seconds: number) => blue.apply([policy("late-child", { ...childFile.spec, ...readyFor(seconds) })]);
    expect((await edit(301)).userErrors).toMatchObject([
      { code: "REFUSED", field: "spec.checks.unhealthyNodeConditions[0]" },
    ]);
    expect(codes(await edit(299))).toEqual([]);
  });

  it("are an admin's to set, change and archive", async () => {
    const { editBase, files } = await family("owned", LOCKED);
    await admin.archive({ name: "owned-child" });
    for (const attempt of [
      () => operator.apply([editBase({ locks: undefined })]),
      () => operator.apply([editBase(where({ team: "red" }))]),
      () => operator.archive({ name: "owned" }),
      () => blue.apply([policy("mine", { ...where({ team: "blue" }), ...LOCKED })]),
    ]) {
      await expect(attempt()).rejects.toMatchObject({ code: "FORBIDDEN", message: expect.stringContaining("locks") });
    }
    expect(codes(await operator.apply(files))).toEqual([]);
  });

  it("refuse a native policy beside them, which Cluster API would enforce past the locked brakes", async () => {
    await family("braked", LOCKED);
    const native = (name: string) => policy("bypass", { delivery: "Native", selector: { matchLabels: { name } } });
    expect((await admin.apply([native("braked")])).userErrors).toMatchObject([
      { code: "REFUSED", field: "spec.delivery" },
    ]);
    expect(codes(await admin.apply([native("elsewhere")]))).toEqual([]);
  });
});

describe("a team", () => {
  it("inherits an exception that an admin gave the base, but cannot add one", async () => {
    const chain = (retryLimit: number) => ({ remediation: { brakes: { chain: { retryLimit } } } });
    await admin.apply([policy("lenient", { selector: { matchLabels: { name: "lenient" } }, ...chain(5) })]);
    const child = (spec: object) =>
      blue.apply([policy("heir", { extends: "lenient", priority: 9, ...where({ team: "blue" }), ...spec })]);
    expect(codes(await child({}))).toEqual([]);
    await expect(child(chain(6))).rejects.toMatchObject({ code: "FORBIDDEN" });
  });

  it("cannot extend or read another team's policy, nor change one through its own base", async () => {
    await admin.apply([policy("red-secret", where({ team: "red" })), policy("future", where({ team: "green" }))]);
    for (const name of ["red-secret", "future"]) {
      expect(await blue.get(name)).toBeNull();
      expect(
        messages((await blue.apply([policy("spy", { extends: name, ...where({ team: "blue" }) })])).userErrors),
      ).toContain("does not exist");
    }
    const own = (seconds: number) =>
      policy("blue-base", {
        ...where({ team: "blue" }),
        selector: { matchLabels: { name: "own" } },
        ...readyFor(seconds),
      });
    await blue.apply([own(300)]);
    await admin.apply([policy("red-heir", { extends: "blue-base", ...where({ team: "red" }) })]);
    const { userErrors } = await blue.apply([own(1)]);
    expect(userErrors).toMatchObject([{ code: "REFUSED" }]);
    expect(JSON.stringify(userErrors)).not.toContain("red-heir");
  });
});
