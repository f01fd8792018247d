import type { ReactNode } from "react";
import { IncidentById, type IncidentByIdQuery } from "../api/generated/operations.ts";
import { type Pages, usePagedQuery } from "../api/use-paged-query.ts";
import { Badge } from "../ui/badge.tsx";
import { Card, Facts, NotFound, Notice, Page } from "../ui/layout.tsx";
import { ClusterLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Ago } from "../ui/time.tsx";
import { number } from "../ui/words.ts";
import { factorTitle, shareOfNodes } from "./words.ts";

export function IncidentPage({ id }: { id: string }): ReactNode {
  const { query, pages } = usePagedQuery(IncidentById, { id });
  return (
    <Loaded query={query}>
      {({ incident }) => (incident ? <Incident incident={incident} pages={pages} /> : <NotFound what="incident" />)}
    </Loaded>
  );
}

function Incident({
  incident,
  pages,
}: {
  incident: NonNullable<IncidentByIdQuery["incident"]>;
  pages: Pages;
}): ReactNode {
  const { active, factor, members, nodeCount } = incident;
  return (
    <Page
      title={factorTitle(factor)}
      badge={<Badge tone={active ? "bad" : "good"}>{active ? "Under way" : "Ended"}</Badge>}
    >
      {active && (
        <Notice tone="bad">
          <strong>{incident.message}</strong> {incident.advice} Repairs are held until it ends, and timeouts then run
          afresh.
        </Notice>
      )}
      <Card title="Summary">
        <Facts
          of={{
            Cloud: factor.cloud,
            Region: factor.region,
            Began: <Ago at={incident.startedAt} />,
            Ended: incident.endedAt && <Ago at={incident.endedAt} />,
            Clusters: number(incident.clusterCount),
            "Failed Nodes": shareOfNodes(active ? incident.failedNodeCount : incident.mostFailedNodeCount, nodeCount),
          }}
        />
      </Card>
      <Card title="Clusters">
        <Table
          rows={members.nodes}
          empty={null}
          columns={{
            Cluster: ({ cluster, clusterName }) => <ClusterLink cluster={cluster} name={clusterName} />,
            Joined: ({ joinedAt }) => <Ago at={joinedAt} />,
            "Failed now": active && nodeCount > 0 && ((row) => shareOfNodes(row.failedNodeCount, row.nodeCount)),
            "Failed at worst": nodeCount > 0 && ((row) => shareOfNodes(row.mostFailedNodeCount, row.nodeCount)),
          }}
        />
        <Pager pages={pages} of={members} />
      </Card>
    </Page>
  );
}
