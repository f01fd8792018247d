import { isDeepStrictEqual } from "node:util";
import { type FleetRow, READY, scaled } from "../fleet.ts";
import { percentile, waitFor } from "../measure.ts";
import { VERDICTS, type VerdictEvent } from "./deadlines.ts";

const EVENTS_PER_SECOND = 5;

export const subscribers: FleetRow = (fleet, _bare, settings) =>
  Promise.resolve(async ({ service }) => {
    const victims = fleet.victims(EVENTS_PER_SECOND * settings.seconds);
    const changedAt = new Map<string, number>();
    const delays: number[] = [];
    const inboxes = Array.from({ length: scaled(1000, settings) }, (): string[] => []);
    const { eventCursor } = await service.query<{ eventCursor: string }>("{ eventCursor }");
    const ends: (() => void)[] = [];
    for (const inbox of inboxes) {
      const take = ({ cursor, machineName }: VerdictEvent): void => {
        inbox.push(cursor);
        delays.push(performance.now() - (changedAt.get(machineName) ?? -Infinity));
      };
      ends.push(await service.subscribe(VERDICTS, take));
    }

    await fleet.spread(victims, settings.seconds, async ({ cluster, node }) => {
      changedAt.set(node, performance.now());
      await fleet.sim.call("setCondition", cluster, node, { type: "Ready", status: "False" });
    });
    const giveUpAt = performance.now() + 60_000;
    const delivered = (): boolean => inboxes.every((inbox) => inbox.length >= victims.length);
    await waitFor("every event is delivered", () => delivered() || performance.now() > giveUpAt);
    for (const end of ends) end();

    const logged: string[] = [];
    const source = `query($after: String) {
      events(filter: { types: [VERDICT_CHANGED] }, first: 100, after: $after) { nodes { cursor } } }`;
    for (let more = true; more; ) {
      const after = logged.at(-1) ?? eventCursor;
      const { events } = await service.query<{ events: { nodes: { cursor: string }[] } }>(source, { after });
      logged.push(...events.nodes.map(({ cursor }) => cursor));
      more = events.nodes.length > 0;
    }
    await fleet.setAtOnce(victims, READY);
    const wronged = inboxes.filter((inbox) => !isDeepStrictEqual(inbox, logged)).length;
    return [
      {
        what: `Node change to each of ${inboxes.length} subscribers, p99`,
        unit: "ms",
        value: percentile(delays, 99),
        limit: 500,
      },
      { what: `Of those, missed or reordered any of ${logged.length} events`, unit: "", value: wronged, limit: 0 },
    ];
  });
