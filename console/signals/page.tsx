import type { ReactNode } from "react";
import { type SignalFilter, SignalList } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { PolicySection } from "../policies/parts.tsx";
import { State } from "../ui/badge.tsx";
import { Card } from "../ui/layout.tsx";
import { ClusterLink, MachineLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Ago, Due } from "../ui/time.tsx";

export function SignalsPage(): ReactNode {
  return (
    <PolicySection title="Signals">
      <p className="muted">
        Alerts that Alertmanager has sent to <code>/signals/alertmanager</code>. A policy's <code>unhealthyAlerts</code>{" "}
        judge by them.
      </p>
      <Card title="Matching no Node">
        <Signals filter={{ statuses: ["FIRING"], matched: false }} empty="No firing alert lacks a Node." />
      </Card>
      <Card title="Firing">
        <Signals filter={{ statuses: ["FIRING"], matched: true }} empty="No alert is firing on a Node." />
      </Card>
      <Card title="Ended in the last day">
        <Signals filter={{ statuses: ["RESOLVED", "EXPIRED"] }} empty="No alert has ended." />
      </Card>
    </PolicySection>
  );
}

function Signals({ filter, empty }: { filter: SignalFilter; empty: string }): ReactNode {
  const { query, pages } = usePagedQuery(SignalList, { filter });
  const ended = filter.matched === undefined;
  return (
    <Loaded query={query}>
      {({ signals }) => (
        <>
          <Table
            rows={signals.nodes}
            keyOf={({ uid }) => uid}
            empty={empty}
            columns={{
              Alert: ({ name, summary }) => (
                <>
                  <strong>{name}</strong>
                  <p className="muted clamp">{summary}</p>
                </>
              ),
              Node: ({ machine, nodeName, cluster, clusterName }) => (
                <>
                  {machine ? (
                    <MachineLink machine={machine} name={nodeName ?? machine.name} />
                  ) : (
                    (nodeName ?? "None named")
                  )}
                  <div className="muted">
                    in {cluster ? <ClusterLink cluster={cluster} /> : (clusterName ?? "no named cluster")}
                  </div>
                </>
              ),
              State: ended && (({ status }) => <State value={status} />),
              Began: ({ sinceAt }) => <Ago at={sinceAt} />,
              "Last reported": ({ reportedAt, sender }) => (
                <>
                  <Ago at={reportedAt} />
                  <div className="muted">by {sender}</div>
                </>
              ),
              Expires: filter.matched === true && (({ expiresAt }) => <Due at={expiresAt} />),
              Why: filter.matched === false && (({ problem }) => problem?.message),
            }}
          />
          <Pager pages={pages} of={signals} />
        </>
      )}
    </Loaded>
  );
}
