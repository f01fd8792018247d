import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { BUILT_IN_BUDGET } from "../../../src/core/budget/limit.ts";
import type { PolicySpec } from "../../../src/core/model/policy.ts";
import { at, condition, healthy, policy } from "../../core/facts.ts";
import { World } from "../../core/world.ts";

// Plays a year of the faults of 400 GPU servers through the engine. The year ends where the tests' clock starts.

export const DAY = 86_400;
const DAYS = 349;
const SERVERS = 400;
const REBOOT_SECONDS = 600;
const PROVISION_SECONDS = 1800;

export interface TraceEvent {
  server: string;
  /** On the tests' clock. */
  seconds: number;
  starts: boolean;
  /** Its class, as a condition's type. */
  type: string;
  hardware: boolean;
}

export const secondsAt = (day: number) => Math.round((day - DAYS) * DAY * 1000) / 1000;
export const timeAt = (day: number) => new Date(at(secondsAt(day))).toISOString();

export function readTrace(path: string): TraceEvent[] {
  return JSON.parse(readFileSync(path, "utf8")).map(({ node_id, event_time, event_type, fault_type }) => ({
    server: node_id,
    seconds: secondsAt(event_time),
    starts: event_type === "fault_start",
    type: fault_type.Class.replaceAll(" ", ""),
    hardware: fault_type.Level === "Hardware Failure",
  }));
}

function machineOn(server: string, name: string, createdAt: number) {
  const node = {
    createdAt,
    conditions: [condition("Ready", "True", createdAt)],
    providerId: `metal3://gpu/${server}/${name}`,
  };
  return healthy(name, { createdAt }, node);
}

function worldOf(events: TraceEvent[], options: object) {
  const world = new World();
  world.now = at(secondsAt(0));
  world.newId = randomUUID;
  const failing = [...new Set(events.map(({ server }) => server))];
  const servers = Array.from({ length: SERVERS }, (_, index) => failing[index] ?? `sound-${index}`);
  const facts = { infrastructureReadyAt: 0, controlPlaneInitializedAt: 0 };
  const machines = servers.map((server) => machineOn(server, server, world.now));
  return { world, servers, cluster: world.add(machines, { facts, ...options }) };
}

/** The events of one instant reach the engine in one batch, as they would from a watch. */
function play(world: World, events: TraceEvent[], apply: (event: TraceEvent) => void) {
  for (const [index, event] of events.entries()) {
    if (event.seconds !== events[index - 1]?.seconds) world.runTo(event.seconds);
    apply(event);
  }
  world.runTo(0);
}

/** Each class of fault is a condition of its own, and nothing is repaired. */
export function playAsRecorded(events: TraceEvent[]) {
  const types = [...new Set(events.map(({ type }) => type))];
  const unhealthyNodeConditions = types.map((type) => ({ type, status: "True", timeoutSeconds: 300 }));
  const { world, cluster } = worldOf(events, {
    mode: "OBSERVE",
    policies: [policy({ checks: { unhealthyNodeConditions } })],
  });
  play(world, events, ({ server, type, starts }) => cluster.set(server, type, starts ? "True" : "False"));
  return cluster;
}

/**
 * Each fault makes its Node NotReady. A reboot or a new Machine cures any but a hardware fault, which lasts as long as
 * it did. There are no spares, so a Machine is made again on its own server once that is sound.
 */
export function playWithRepairs(events: TraceEvent[], remediation: PolicySpec["remediation"], { budget = true } = {}) {
  const spec: PolicySpec = {
    presets: ["cluster-api"],
    remediation: { giveUpAfterSeconds: DAYS * DAY, ...remediation },
  };
  const { world, cluster, servers } = worldOf(events, { policies: [{ name: "gpu", version: 1, spec }] });
  if (budget) world.budget(BUILT_IN_BUDGET);
  const hosts = new Map(
    servers.map((id) => [id, { id, machine: id, made: 0, hardware: new Set<string>(), other: new Set<string>() }]),
  );
  type Host = NonNullable<ReturnType<typeof hosts.get>>;
  const idle = new Set<Host>();

  function show({ machine, hardware, other }: Host) {
    const status = hardware.size + other.size === 0 ? "True" : "False";
    const node = cluster.truth.get(machine)?.node;
    if (node?.kind === "present" && node.facts.conditions[0].status !== status) cluster.set(machine, "Ready", status);
  }

  function provision(host: Host) {
    if (host.hardware.size > 0 || !idle.delete(host)) return;
    world.after(PROVISION_SECONDS, () => {
      host.other.clear();
      host.machine = `${host.id}.${++host.made}`;
      cluster.put(machineOn(host.id, host.machine, world.now));
      show(host);
    });
  }

  cluster.intercept = (order) => {
    const name = order.machineUid;
    const host = hosts.get(name.split(".")[0]);
    if (order.kind === "perform" && order.step.action === "Template") {
      world.after(REBOOT_SECONDS, () => {
        host.other.clear();
        show(host);
      });
    } else if (order.kind === "perform") {
      world.after(0, () => {
        cluster.editMachine(name, { deletingSince: world.now });
        cluster.remove(name);
        idle.add(host);
        provision(host);
      });
    }
    return undefined;
  };
  play(world, events, ({ server, type, starts, hardware }) => {
    const host = hosts.get(server);
    host[hardware ? "hardware" : "other"][starts ? "add" : "delete"](type);
    show(host);
    provision(host);
  });
  return cluster;
}
