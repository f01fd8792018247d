import { expect, test } from "vitest";
import { evaluateSources } from "../../../src/cli/evaluation.ts";
import { parseOpenShiftMachine } from "../../../src/providers/openshift/machine.ts";
import { packMachine, unpackMachine } from "../../../src/store/packed-facts.ts";
import { condition, stamp } from "../../support/objects.ts";
import { healthCheckObject, type MachineOptions, machineObject, ROLE } from "../../support/openshift.ts";

const DAY = 86_400;
const node = (status: string, ageSeconds: number) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name: "m" },
  status: { conditions: [condition("Ready", status, ageSeconds)] },
});

function verdictOf(options: MachineOptions, others: object[] = [], spec = {}) {
  const machine = machineObject("m", options);
  const created = { ...machine, metadata: { ...machine.metadata, creationTimestamp: stamp(DAY) } };
  const items = [created, healthCheckObject("workers", spec), ...others];
  const content = JSON.stringify({ apiVersion: "v1", kind: "List", items });
  return evaluateSources([{ name: "dump.json", content }], Date.now()).results[0].machines[0];
}

const awaited = (lastUpdated: string | null) => ({ nodeName: null, status: { lastUpdated } });

test.each([
  ["a Ready Node", {}, [node("True", DAY)], "HEALTHY"],
  ["a Node within its timeout", {}, [node("False", 200)], "SUSPECT"],
  ["a Node past its timeout", {}, [node("Unknown", 400)], "UNHEALTHY"],
  ["a Node that is gone", {}, [], "UNHEALTHY"],
  ["the phase Failed, and a Ready Node", { status: { phase: "Failed" } }, [node("True", DAY)], "UNHEALTHY"],
  ["no Node, 11 minutes after its last report", awaited(stamp(660)), [], "UNHEALTHY"],
  ["no Node, 5 minutes after its last report", awaited(stamp(300)), [], "PENDING"],
  ["no Node and no report yet", awaited(null), [], "PENDING"],
])("a day-old Machine with %s", (_, options, others, state) => {
  expect(verdictOf(options, others).state).toBe(state);
});

test("a start-up timeout of 0 is off, but a Machine that has failed is still unhealthy", () => {
  const off = { nodeStartupTimeout: "0" };
  expect(verdictOf(awaited(stamp(DAY)), [], off).state).toBe("PENDING");
  const failed = { nodeName: null, status: { phase: "Failed", errorMessage: "quota exceeded" } };
  expect(verdictOf(failed, [], off)).toMatchObject({
    remediate: true,
    message: "The Machine has failed: quota exceeded.",
  });
});

test("a control-plane Machine can be replaced only under a ControlPlaneMachineSet", () => {
  const factsOf = (owner) => parseOpenShiftMachine(machineObject("m", { labels: { [ROLE]: "master" }, owner })).facts;
  expect(factsOf(null)).toMatchObject({ controlPlane: {}, repairer: { kind: "none" } });
  expect(factsOf({ kind: "ControlPlaneMachineSet", name: "cluster" }).repairer.kind).toBe("owner");
});

test.each([
  ["MachineAPI", false],
  ["Migrating", true],
  ["ClusterAPI", true],
])("with authoritativeAPI %s, being left alone is %s", (authoritativeAPI, preserved) => {
  const { facts } = parseOpenShiftMachine(machineObject("m", { status: { authoritativeAPI } }));
  expect(facts.preserved !== null).toBe(preserved);
});

test("a report on a Machine that has its Node changes no fact", () => {
  const [first, second] = [60, 0].map((age) => machineObject("m", { status: { lastUpdated: stamp(age) } }));
  expect(parseOpenShiftMachine(second)).toEqual(parseOpenShiftMachine(first));
});

test.each([stamp(), null])("a start-up timed from %s is stored as it is", (lastUpdated) => {
  const { facts } = parseOpenShiftMachine(machineObject("m", awaited(lastUpdated)));
  const [own, common] = JSON.parse(JSON.stringify(packMachine(facts)));
  expect(unpackMachine(own, common)).toEqual(facts);
});

test.each([
  [{ "host.metal3.io/external-remediation": "" }, 0],
  [{}, 1],
])("a Machine with a Ready Node and the annotations %j counts as %i healthy", (annotations, currentHealthy) => {
  const machine = machineObject("m");
  const items = [
    { ...machine, metadata: { ...machine.metadata, annotations } },
    healthCheckObject("w"),
    node("True", DAY),
  ];
  const content = JSON.stringify({ apiVersion: "v1", kind: "List", items });
  expect(evaluateSources([{ name: "dump.json", content }], Date.now()).results[0]).toMatchObject({ currentHealthy });
});
