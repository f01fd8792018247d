import { describe, expect, it } from "vitest";
import { judgeWithVersions } from "../../../../src/core/preview/shadow.ts";
import { at, healthy, machineFacts, nodeFacts, policy, REBOOT, workers } from "../../facts.ts";
import { names, oneCluster, World } from "../../world.ts";

const UUID = "8f1c2d4e-77aa-4b19-9c03-5d6e7f801234";
const REPLACE = [{ action: "Replace" as const }];
const HOURS_3 = 10_800;

function policyWith(repeats: object | undefined, remediation = {}, version = 1) {
  const settings = repeats && { count: 3, withinSeconds: 86_400, ...repeats };
  return policy({ remediation: { steps: [REBOOT], repeats: settings, ...remediation } }, "workers", version);
}

function sceneWith(repeats: object | undefined, { node = {}, others = {}, remediation = {}, ...options } = {}) {
  const machines = [healthy("m0", {}, node), ...workers(9, "w", {}, others)];
  const { world, cluster } = oneCluster(machines, { policies: [policyWith(repeats, remediation)], ...options });
  let now = 0;
  const wait = (seconds: number) => world.runTo((now += seconds));
  /** Returns the first step of its repair, or else what holds it. */
  function fail(name = "m0") {
    cluster.set(name, "Ready", "False");
    wait(310);
    return cluster.holds(name).join() || cluster.decision(name).steps[0].action;
  }
  function failAndRecover(name = "m0", rest = HOURS_3) {
    const result = fail(name);
    cluster.set(name, "Ready", "True");
    wait(rest);
    return result;
  }
  /** The Machine fails, is deleted, and a new one is made. */
  function failAndMakeAgain(name: string, next: string, fields: object) {
    const result = fail(name);
    cluster.editMachine(name, { deletingSince: world.now });
    cluster.remove(name);
    const facts = nodeFacts(next, { createdAt: world.now, ...fields });
    cluster.put({ machine: machineFacts(next, { createdAt: world.now }), node: { kind: "present", facts } });
    wait(HOURS_3);
    return result;
  }
  return { world, cluster, wait, fail, failAndRecover, failAndMakeAgain };
}

describe("a host that fails again and again", () => {
  it("gets the other steps at its third failure, across restarts, and is told why", () => {
    const { world, cluster, fail, failAndRecover } = sceneWith({ steps: REPLACE });
    expect([failAndRecover(), failAndRecover()]).toEqual(["Template", "Template"]);
    cluster.restart();
    expect([fail(), fail("w0")]).toEqual(["Replace", "Template"]);
    expect(world.ofType("REMEDIATION_STARTED")[2].message).toContain("has failed at least 3 times within 86400 s");
  });

  it.each([
    [2 * (HOURS_3 + 310), "Replace"],
    [2 * (HOURS_3 + 310) - 1, "Template"],
  ])("with a window of %i s gets %s", (withinSeconds, step) => {
    const { failAndRecover } = sceneWith({ withinSeconds, steps: REPLACE });
    expect([failAndRecover(), failAndRecover(), failAndRecover()].at(-1)).toBe(step);
  });

  it("is stopped with an alert if there are no steps, until a person resets it", () => {
    const { world, cluster, wait, fail, failAndRecover } = sceneWith({ count: 2 });
    expect([failAndRecover(), fail()]).toEqual(["Template", "REPEAT_OFFENDER"]);
    wait(3 * 86_400);
    expect(world.firing()).toMatchObject([{ type: "RETRIES_EXHAUSTED", severity: "CRITICAL" }]);
    expect(world.starts()).toHaveLength(1);
    expect(cluster.instruct({ kind: "RESET_CHAIN", machineUid: "m0" })).toBeNull();
    wait(1);
    cluster.restart();
    wait(1);
    expect([world.starts().length, cluster.holds("m0")]).toEqual([2, []]);
  });

  it("keeps the other steps through an edit of its policy that keeps them", () => {
    const { cluster, wait, fail, failAndRecover } = sceneWith({ count: 2, steps: REPLACE });
    failAndRecover();
    fail();
    cluster.setRules({ policies: [policyWith({ count: 2, steps: REPLACE }, { recoverySeconds: 5 }, 2)] });
    wait(5);
    expect(cluster.repair("m0").state).toBe("IN_PROGRESS");
    cluster.setRules({ policies: [policyWith(undefined, {}, 3)] });
    wait(5);
    expect(cluster.writes.at(-2)).toMatch(/^undo m0/);
  });

  it.each([
    [undefined, "Replace"],
    [{ rules: ["Ready"] }, "Template"],
  ])("under a rule that has steps of its own and the locks %j gets %s", (locks, step) => {
    const checks = {
      unhealthyNodeConditions: [{ type: "Ready", status: "False", timeoutSeconds: 300, steps: [REBOOT] }],
    };
    const { spec } = policyWith({ count: 2, steps: REPLACE });
    const policies = [policy({ checks, locks }, "base"), policy({ ...spec, checks, priority: 1 })];
    const { fail, failAndRecover } = sceneWith(undefined, { policies });
    expect([failAndRecover(), fail()]).toEqual(["Template", step]);
  });

  it("shows in the preview of a policy that did not count its failures before", () => {
    const { world, cluster, fail, failAndRecover } = sceneWith(undefined, { mode: "OBSERVE" });
    failAndRecover();
    fail();
    const remembered = {
      cluster: cluster.record,
      machines: cluster.live(),
      remediations: [],
      faults: [...cluster.faults.values()],
    };
    const stepsUnder = (count: number) => {
      const drafts = new Map([["workers", policyWith({ count, steps: REPLACE }, {}, 2)]]);
      return judgeWithVersions({ kind: "stored", remembered }, cluster.rules, drafts, world.now).get("m0").decision
        .steps;
    };
    expect([stepsUnder(2), stepsUnder(3)]).toEqual([REPLACE, [REBOOT]]);
  });
});

describe("a host under new names", () => {
  const zeros = "00000000-0000-0000-0000-000000000000";
  it.each([
    ["its BareMetalHost", (name) => ({ providerId: `metal3://metal/rack1-07/${name}`, systemUuid: name }), true],
    ["its BareMetalHost's UID", () => ({ providerId: `metal3://${UUID}` }), true],
    ["OpenShift's BareMetalHost", (name) => ({ providerId: `baremetalhost:///api/rack1-07/${name}` }), true],
    ["its system UUID", (name) => ({ providerId: `byoh://${name}`, systemUuid: UUID }), true],
    ["its instance ID", () => ({ providerId: "aws:///eu-west-1a/i-0abc" }), true],
    ["another BareMetalHost", (name) => ({ providerId: `metal3://metal/${name}/m`, systemUuid: UUID }), false],
    ["another instance", (name) => ({ providerId: `aws:///eu-west-1a/i-${name}` }), false],
    ["a blank UUID", () => ({ systemUuid: zeros }), false],
    ["a placeholder UUID", () => ({ systemUuid: "03000200-0400-0500-0006-000700080009" }), false],
    ["nothing", () => ({}), false],
  ])("known by %s", (_, fieldsOf, isSame) => {
    const { fail, failAndMakeAgain } = sceneWith({}, { node: fieldsOf("m0") });
    failAndMakeAgain("m0", "a", fieldsOf("a"));
    failAndMakeAgain("a", "b", fieldsOf("b"));
    expect(fail("b")).toBe(isSame ? "REPEAT_OFFENDER" : "Template");
  });

  it("is not every clone that shares its UUID", () => {
    const clone = { systemUuid: UUID };
    const { cluster, failAndRecover } = sceneWith({}, { node: clone, others: clone });
    const first = [failAndRecover("w0"), failAndRecover("w1")];
    cluster.restart();
    expect([...first, failAndRecover("w2")]).toEqual(["Template", "Template", "Template"]);
  });

  it("is still itself while the Node of its last name lingers, or once its own is deleted", () => {
    const { world, cluster, wait, failAndRecover } = sceneWith({ count: 2 }, { node: { systemUuid: UUID } });
    failAndRecover();
    cluster.editMachine("m0", { skippedBy: "an annotation" });
    cluster.set("m0", "Ready", "Unknown");
    wait(60);
    cluster.put(healthy("a", {}, { systemUuid: UUID, createdAt: world.now }));
    wait(60);
    cluster.setNode("a", { kind: "deleted" });
    wait(1);
    expect(cluster.holds("a")).toEqual(["REPEAT_OFFENDER"]);
  });
});

describe("a sound host is no offender", () => {
  it("for faults that clear before their timeout", () => {
    const { cluster, wait, fail } = sceneWith({});
    for (let round = 0; round < 10; round++) {
      cluster.set("m0", "Ready", round % 2 ? "True" : "False");
      wait(round % 2 ? 1000 : 299);
    }
    expect(fail()).toBe("Template");
  });

  it("for flapping within one repair", () => {
    const remediation = { steps: [{ action: "Cordon" }], recoverySeconds: 900, giveUpAfterSeconds: 86_400 };
    const { world, failAndRecover } = sceneWith({}, { remediation });
    for (const rest of [600, 600, 600, HOURS_3]) failAndRecover("m0", rest);
    expect([world.starts().length, failAndRecover(), failAndRecover()]).toEqual([1, "Cordon", "REPEAT_OFFENDER"]);
  });

  it.each([
    [299, "OBSERVE_ONLY"],
    [300, "REPEAT_OFFENDER,OBSERVE_ONLY"],
  ])("for flapping with no repair: after rests of %i s it is held as %s", (rest, holds) => {
    const { failAndRecover } = sceneWith({}, { mode: "OBSERVE" });
    expect([1, 2, 3, 4].map(() => failAndRecover("m0", rest)).at(-1)).toBe(holds);
  });

  it("for outages of its cluster, even one that is found after its own fault", () => {
    const { cluster, wait, fail } = sceneWith({ count: 2 });
    fail();
    cluster.set(names("w", 0, 8), "Ready", "Unknown");
    wait(400);
    cluster.set(["m0", ...names("w", 0, 8)], "Ready", "True");
    wait(HOURS_3);
    expect([fail(), fail("w0")]).toEqual(["Template", "Template"]);
  });

  it("for incidents that its cluster shares with others", () => {
    const world = new World();
    const nodes = () => ["a", "b", "c"].flatMap((zone) => workers(2, zone, {}, { zone, cloud: "aws", region: "eu" }));
    const clusters = [1, 2, 3].map(() => world.add(nodes(), { policies: [policyWith({ count: 2 })] }));
    world.findIncidents().runTo(0);
    for (const cluster of clusters) cluster.set(["a0", "a1"], "Ready", "Unknown");
    world.runTo(400);
    expect(clusters[0].holds("a0")).toContain("INCIDENT");
    for (const cluster of clusters) cluster.set(["a0", "a1"], "Ready", "True");
    world.runTo(HOURS_3);
    clusters[0].set("a0", "Ready", "False");
    world.runTo(HOURS_3 + 310);
    expect(clusters[0].repair("a0")).toMatchObject({ startedAt: at(HOURS_3 + 300.001), steps: [REBOOT] });
  });
});
