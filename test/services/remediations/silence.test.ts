import { beforeAll, describe, expect, it } from "vitest";
import { globalId } from "../../../graphql/ids.ts";
import { raise, resolve } from "../../../src/core/alerts/raise.ts";
import type { AlertName } from "../../../src/core/alerts/table.ts";
import { announceHolds } from "../../../src/services/remediations/hold-events.ts";
import { readTally } from "../../../src/store/metrics.ts";
import { createReader } from "../../../src/store/reader.ts";
import { emit, machineRecord, type MachineSeed, seedCluster, write } from "../../graphql/seed.ts";
import { operator } from "../../support/fleet.ts";
import { startService, type TestService } from "../../support/service.ts";

let service: TestService;
let serial = 0;

beforeAll(async () => {
  service = await startService({ role: "api" });
});

/** A cluster whose Machine in zone a is down, under a silencing hold on that zone unless `hold` says otherwise. */
async function scene(hold: object | null = { zone: "a" }) {
  const name = `scene-${serial++}`;
  const down = (zone: string): MachineSeed => ({ name: zone, zone, state: "UNHEALTHY", holds: ["NO_OWNER"] });
  const clusterId = await seedCluster(service, { name, machines: [down("a"), { name: "b", zone: "b" }] });
  const { change } = operator(service);
  const place = async (more: object) =>
    (
      await change(
        "holdPlace",
        { clusterId: globalId("Cluster", clusterId), reason: "work", durationSeconds: 3600, silence: true, ...more },
        "hold { id }",
      )
    ).hold;
  const placed = hold && (await place(hold));
  const about = (machine?: string) =>
    machine && { machine: { uid: machineRecord({ name: machine }).observation.machine.uid, name: machine } };
  const event = { type: "OUTAGE_STARTED", clusterId, occurredAt: Date.now() - 1000 } as const;
  return {
    place,
    lift: () => change("holdLift", placed),
    failB: () => write(service, clusterId, { machines: [machineRecord(down("b"))] }),
    giveZoneId: (zone: string, zoneId: string) => {
      const record = machineRecord(down(zone));
      Object.assign(record.observation.node.facts, { zoneId });
      return write(service, clusterId, { machines: [record] });
    },
    fire: (alert: AlertName, details = {}, machine?: string) =>
      emit(service, [{ ...event, ...raise(alert, name), ...about(machine), details }]),
    end: () => emit(service, [{ ...event, ...resolve(name) }]),
    /** What an alert's readers have got so far, and how many items need attention. */
    told: async () => {
      await announceHolds(service.backend);
      const { events, attention } = await service.query(`{ attention(filter: { cluster: "${name}" }) { totalCount }
        events(filter: { cluster: "${name}", types: [OUTAGE_STARTED] }) { nodes { alertStatus isAlert silenced } } }`);
      expect(events.nodes.every(({ isAlert, silenced }) => isAlert !== silenced)).toBe(true);
      return [
        ...events.nodes.filter(({ isAlert }) => isAlert).map(({ alertStatus }) => alertStatus),
        attention.totalCount,
      ];
    },
  };
}

describe("a silencing hold", () => {
  it.each<[string, AlertName, object, string?]>([
    ["its zone's outage", "Outage", { zone: "a" }],
    ["a cluster's outage of only its Machines", "Outage", {}],
    ["its Machine's alert", "Unrepairable", {}, "a"],
  ])("silences %s, and has it told once when it is lifted", async (_, alert, details, machine) => {
    const { fire, told, lift, end } = await scene();
    await fire(alert, details, machine);
    expect(await told()).toEqual([0]);
    await lift();
    expect(await told()).toEqual(["FIRING", 1]);
    await end();
    expect(await told()).toEqual(["FIRING", "RESOLVED", 0]);
  });

  it.each<[string, object, AlertName, object, string?]>([
    ["another zone's outage", { zone: "a" }, "Outage", { zone: "b" }],
    ["another Machine's alert", { zone: "a" }, "Unrepairable", {}, "b"],
    ["a lost cluster, of which it holds a part", { zone: "a" }, "ClusterUnreachable", {}],
    ["a danger to the quorum", {}, "QuorumAtRisk", {}, "a"],
    ["a repair that is stuck", {}, "RepairStuck", {}, "a"],
    ["anything, unless asked to", { silence: false }, "Outage", {}],
    ["anything before it starts", { startsAt: new Date(Date.now() + 3_600_000).toISOString() }, "Outage", {}],
  ])("does not silence %s", async (_, hold, alert, details, machine) => {
    const { fire, told } = await scene(hold);
    await fire(alert, details, machine);
    expect(await told()).toEqual(["FIRING", 1]);
  });

  it.each<[AlertName, object, string?]>([
    ["Outage", {}],
    ["Unrepairable", { code: "NO_OWNER", shared: true }, "a"],
  ])("has %s told as soon as it spreads past the hold", async (alert, details, machine) => {
    const { fire, told, failB } = await scene();
    await fire(alert, details, machine);
    expect(await told()).toEqual([0]);
    await failB();
    expect(await told()).toEqual(["FIRING", 1]);
  });

  it.each([
    ["a", [0]],
    ["b", ["FIRING", 1]],
  ])("knows the zone %s by the ID that an incident gives it", async (zone, expected) => {
    const { giveZoneId, fire, told } = await scene();
    await giveZoneId(zone, "use1-az4");
    await fire("Incident", { zone: "use1-az4", incidentId: `incident-${zone}` });
    expect(await told()).toEqual(expected);
  });

  it("keeps what it explains out of the metric that Prometheus pages on", async () => {
    const outages = async () => (await readTally(createReader(service.backend.database), "alerts")).Outage ?? 0;
    const { fire, told, lift } = await scene();
    const before = await outages();
    await fire("Outage");
    expect(await outages()).toBe(before);
    await lift();
    await told();
    expect(await outages()).toBe(before + 1);
  });

  it("tells nothing of what ends before it does, or of what another hold still explains", async () => {
    const { fire, told, lift, end, place } = await scene({});
    await fire("ClusterUnreachable");
    await fire("ClusterLost");
    await place({});
    await lift();
    expect(await told()).toEqual([0]);
    await end();
    expect(await told()).toEqual([0]);
  });

  it("leaves an alert that was told before it to run its course", async () => {
    const { fire, told, end, place } = await scene(null);
    await fire("ClusterUnreachable");
    await place({});
    await fire("ClusterLost");
    await end();
    expect(await told()).toEqual(["FIRING", "FIRING", "RESOLVED", 0]);
  });
});
