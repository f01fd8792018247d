import type { TestService } from "../../support/service.ts";

const STARTS_AT = new Date().toISOString();

export function alert(cluster: string, node: string, fields: object = {}, labels: object = {}) {
  const times = { startsAt: STARTS_AT, endsAt: "0001-01-01T00:00:00Z" };
  return { status: "firing", labels: { alertname: "Xid", cluster, node, ...labels }, ...times, ...fields };
}

export const ended = () => ({ status: "resolved", endsAt: new Date().toISOString() });

export function signalApi({ url, token: admin, query }: Pick<TestService, "url" | "token" | "query">) {
  return {
    async post(alerts: object[], { token = admin, search = "", ...body }: Record<string, unknown> = {}) {
      const response = await fetch(`${url}/signals/alertmanager${String(search)}`, {
        method: "POST",
        headers: { authorization: `Bearer ${String(token)}`, "content-type": "application/json" },
        body: JSON.stringify({ version: "4", groupKey: "{}:{}", truncatedAlerts: 0, alerts, ...body }),
      });
      return { status: response.status, body: await response.json() };
    },
    async list(filter: object) {
      const source = `query($filter: SignalFilter) { signals(filter: $filter) {
        nodes { name status sinceAt nodeName problem { code } machine { name } cluster { namespace } } } }`;
      return (await query(source, { filter })).signals.nodes;
    },
  };
}
