import { beforeAll, describe, expect, it } from "vitest";
import { globalId } from "../../../graphql/ids.ts";
import { announceHolds } from "../../../src/services/remediations/hold-events.ts";
import { act, createToken, iso, seedCluster } from "../../graphql/seed.ts";
import { startService, type TestService } from "../../support/service.ts";

const HOUR = 3600;
const FIELDS = "id target active liftableBy viewerCanLift startsAt expiresAt";
let service: TestService;
let blue: string;
const tokens: Record<string, string> = {};

beforeAll(async () => {
  service = await startService({ role: "api", env: { FLEETMEDIC_MAX_OPERATOR_HOLD_HOURS: "48" } });
  const seed = (team: string) =>
    seedCluster(service, {
      name: team,
      labels: { team },
      machines: ["a", "b"].map((zone) => ({
        name: `${team}-${zone}`,
        zone,
        pool: zone,
        labels: { rack: `r-${zone}` },
      })),
    });
  blue = globalId("Cluster", await seed("blue"));
  await seed("red");
  tokens.fleetAdmin = service.token;
  tokens.fleetOperator = await createToken(service, "fleet-operator", "OPERATOR");
  tokens.admin = await createToken(service, "blue-admin", "ADMIN", { clusterSelector: "team=blue" });
  tokens.operator = await createToken(service, "blue-operator", "OPERATOR", { clusterSelector: "team=blue" });
});

const place = (who: string, input: object) =>
  act(
    service,
    "holdPlace",
    "HoldPlaceInput",
    { reason: "work", durationSeconds: HOUR, ...input },
    `hold { ${FIELDS} }`,
    tokens[who],
  );
const lift = (who: string, { id }: { id: string }) =>
  act(service, "holdLift", "HoldLiftInput", { id }, "", tokens[who]);
const seenBy = async (who: string, { id }: { id: string }) =>
  (await service.query(`query ($id: ID!) { node(id: $id) { ... on OperatorHold { ${FIELDS} } } }`, { id }, tokens[who]))
    .node;
const inHours = (hours: number) => iso(Date.now() + hours * HOUR * 1000);
const refusal = (code: string, field: string | null) => ({ hold: null, userErrors: [{ code, field }] });

async function machinesUnder({ id }: { id: string }) {
  const { machines } = await service.query("{ machines(first: 10) { nodes { name operatorHolds { id } } } }");
  return machines.nodes
    .flatMap(({ name, operatorHolds }) => (operatorHolds.some((hold) => hold.id === id) ? name : []))
    .toSorted();
}

describe("a hold", () => {
  it.each([
    ["fleetAdmin", "FLEET_ADMIN", ["operator", "fleetOperator", "admin"], "fleetAdmin"],
    ["admin", "ADMIN", ["operator", "fleetOperator"], "admin"],
    ["fleetOperator", "OPERATOR", [], "operator"],
  ])("that %s placed is for %s to lift, as the API says", async (author, liftableBy, refused, allowed) => {
    const { hold } = await place(author, { clusterId: blue });
    for (const who of refused) {
      expect(await seenBy(who, hold)).toMatchObject({ liftableBy, viewerCanLift: false });
      await expect(lift(who, hold)).rejects.toMatchObject({
        code: "FORBIDDEN",
        message: expect.stringContaining("admin"),
      });
    }
    expect(await seenBy(allowed, hold)).toMatchObject({ active: true, liftableBy, viewerCanLift: true });
    expect((await lift(allowed, hold)).userErrors).toEqual([]);
    expect(await seenBy(allowed, hold)).toMatchObject({ active: false, viewerCanLift: false });
  });

  it("of an admin's is neither shortened nor replaced by an operator's on the same thing", async () => {
    const { hold } = await place("fleetAdmin", { clusterId: blue, durationSeconds: 365 * 24 * HOUR });
    await lift("operator", (await place("operator", { clusterId: blue })).hold);
    expect(await seenBy("fleetAdmin", hold)).toEqual(hold);
  });

  it("of an operator's has a longest duration, which holds that adjoin it share", async () => {
    const pool = { clusterId: blue, pool: "a" };
    const tooLong = refusal("REFUSED", "durationSeconds");
    expect(await place("operator", { ...pool, durationSeconds: 48 * HOUR + 1 })).toMatchObject(tooLong);
    expect(await place("operator", { ...pool, durationSeconds: null, expiresAt: inHours(49) })).toMatchObject(
      refusal("REFUSED", "expiresAt"),
    );
    const booked = (hours: number) =>
      place("operator", { ...pool, startsAt: inHours(hours), durationSeconds: 48 * HOUR });
    expect((await booked(100)).userErrors).toEqual([]);
    expect(await booked(148)).toMatchObject(tooLong);
    expect(await booked(52)).toMatchObject(tooLong);
    expect((await booked(200)).userErrors).toEqual([]);
    expect((await place("operator", { ...pool, durationSeconds: 48 * HOUR })).userErrors).toEqual([]);
  });

  it.each([
    [{ zone: "a" }, ["blue-a", "red-a"]],
    [{ selector: "rack in (r-b)" }, ["blue-b", "red-b"]],
    [{ clusterSelector: "team=red" }, ["red-a", "red-b"]],
    [{ clusterSelector: "team!=red", zone: "b" }, ["blue-b"]],
  ])("on %j covers %j", async (selection, names) => {
    const { hold } = await place("fleetAdmin", selection);
    expect([hold.target, await machinesUnder(hold)]).toEqual(["SELECTION", names]);
    expect((await seenBy("operator", hold)) !== null).toBe(names.some((name) => name.startsWith("blue")));
  });

  it("of a team's cannot reach past its clusters", async () => {
    for (const wide of [{ zone: "a" }, { clusterSelector: "team" }, { clusterSelector: "team=red" }]) {
      await expect(place("operator", wide)).rejects.toMatchObject({ code: "FORBIDDEN" });
    }
    expect(await machinesUnder((await place("operator", { clusterSelector: "team=blue", zone: "a" })).hold)).toEqual([
      "blue-a",
    ]);
  });

  it.each([
    [{ zone: "c" }, "NOT_FOUND", "zone"],
    [{ selector: "rak=r-a" }, "NOT_FOUND", "selector"],
    [{ clusterSelector: "team=green" }, "NOT_FOUND", "clusterSelector"],
    [{ clusterSelector: "" }, "INVALID", "clusterSelector"],
    [{ fleet: true, clusterSelector: "team=red" }, "INVALID", null],
    [{ fleet: true, startsAt: inHours(-2), durationSeconds: 9 * HOUR }, "INVALID", "startsAt"],
    [{ fleet: true, startsAt: inHours(5), durationSeconds: null, expiresAt: inHours(4) }, "INVALID", "expiresAt"],
  ])("is refused as %j", async (input, code, field) => {
    expect(await place("fleetAdmin", input)).toMatchObject(refusal(code, field));
  });

  it("that starts later covers nothing and raises no alert until then, and is announced once", async () => {
    const { hold } = await place("fleetAdmin", { zone: "b", reason: "later", startsAt: inHours(2) });
    const told = async () =>
      (await service.query("{ events(first: 100) { nodes { type message alertStatus } } }")).events.nodes
        .filter(({ message }) => message.endsWith("later"))
        .map(({ type, alertStatus }) => [type, alertStatus]);
    expect(Date.parse(hold.expiresAt) - Date.parse(hold.startsAt)).toBe(HOUR * 1000);
    await announceHolds(service.backend);
    expect([hold.active, await machinesUnder(hold), await told()]).toEqual([false, [], [["HOLD_SCHEDULED", null]]]);

    await service.backend.database.hold.updateMany({
      where: { reason: "later" },
      data: { startsAt: new Date(Date.now() - 5000) },
    });
    expect(await machinesUnder(hold)).toEqual(["blue-b", "red-b"]);
    await Promise.all([1, 2].map(() => announceHolds(service.backend)));
    expect(await told()).toEqual([
      ["HOLD_SCHEDULED", null],
      ["HOLD_PLACED", "FIRING"],
    ]);
  });
});
