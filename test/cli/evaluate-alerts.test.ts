import { expect, it } from "vitest";
import { alert } from "../services/signals/support.ts";
import { workersPolicy } from "../support/fleet.ts";
import { cli, file, json } from "./support.ts";

const NOW = "2027-01-02T12:00:00Z";
const node = (name) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name, uid: name, creationTimestamp: "2027-01-01T00:00:00Z" },
  status: { conditions: [{ type: "Ready", status: "True" }] },
});
const policy = workersPolicy({ checks: { unhealthyAlerts: [{ name: "Xid", timeoutSeconds: 600 }] } });
const input = () => file({ kind: "List", items: [...["a", "b", "c", "d"].map(node), policy] });
const since = (host, startsAt, fields = {}) => alert("", "", { startsAt, ...fields }, { host });

it("judges by the alerts of Alertmanager's API, each from its start", async () => {
  const [active, silenced] = [{ status: { state: "active" } }, { status: { state: "suppressed" } }];
  const alerts = file([
    since("a", "2027-01-02T11:00:00Z", active),
    since("b", "2027-01-02T11:55:00Z", active),
    since("c", "2027-01-02T11:00:00Z", silenced),
    since("d", "2026-12-31T00:00:00Z", active),
    since("e", "2027-01-02T11:00:00Z", active),
  ]);
  const { results, warnings } = await json`evaluate -f ${input()} --alerts ${alerts} --node-label host --now ${NOW}`;
  expect(results[0].machines.map(({ state }) => state)).toEqual(["UNHEALTHY", "SUSPECT", "HEALTHY", "HEALTHY"]);
  expect(warnings.join(" ")).toMatch(/No Node of the input matches 1 alert: Xid.*earlier Node/);
});

it("says what is wrong with a file of alerts", async () => {
  expect((await cli`evaluate -f ${input()} --alerts ${file("alerts: []")}`).stderr).toContain("is not JSON");
  expect((await cli`evaluate -f ${input()} --alerts ${file({ alerts: [{}] })}`).stderr).toContain("alerts[0].status");
});
