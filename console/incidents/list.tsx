import type { ReactNode } from "react";
import { Link } from "wouter";
import { IncidentList } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { Card, Page } from "../ui/layout.tsx";
import { pathTo } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Ago } from "../ui/time.tsx";
import { duration, number } from "../ui/words.ts";
import { factorTitle, shareOfNodes } from "./words.ts";

export function IncidentsPage(): ReactNode {
  return (
    <Page title="Incidents" note="Faults that several clusters share. Their Machines are not repaired while they last.">
      <Card title="Under way">
        <Incidents active empty="No incident is under way." />
      </Card>
      <Card title="Ended">
        <Incidents active={false} empty="No incident has ended yet." />
      </Card>
    </Page>
  );
}

function Incidents({ active, empty }: { active: boolean; empty: string }): ReactNode {
  const { query, pages } = usePagedQuery(IncidentList, { filter: { active } });
  return (
    <Loaded query={query}>
      {({ incidents }) => (
        <>
          <Table
            rows={incidents.nodes}
            keyOf={({ id }) => id}
            empty={empty}
            columns={{
              "Common factor": ({ id, factor }) => (
                <>
                  <Link className="name" href={pathTo("incidents", id)}>
                    {factorTitle(factor)}
                  </Link>
                  <div className="muted">{[factor.cloud, factor.region].filter(Boolean).join(", ")}</div>
                </>
              ),
              Began: ({ startedAt }) => <Ago at={startedAt} />,
              Lasted:
                !active &&
                (({ startedAt, endedAt }) => endedAt && duration((Date.parse(endedAt) - Date.parse(startedAt)) / 1000)),
              Clusters: ({ clusterCount }) => number(clusterCount),
              "Failed Nodes": (row) =>
                shareOfNodes(active ? row.failedNodeCount : row.mostFailedNodeCount, row.nodeCount),
              "What to do": active && (({ advice }) => advice),
            }}
          />
          <Pager pages={pages} of={incidents} />
        </>
      )}
    </Loaded>
  );
}
