import type { ReactNode } from "react";
import { type ClusterFilter, ClusterList, type ClusterRowFragment } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { REPAIRERS } from "../cluster/guard.tsx";
import { State } from "../ui/badge.tsx";
import { CountsBar } from "../ui/counts.tsx";
import { Notice } from "../ui/layout.tsx";
import { ClusterLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Age, Ago } from "../ui/time.tsx";
import { words } from "../ui/words.ts";

/** What is wrong with a cluster as a whole. */
export function ClusterTrouble({ cluster }: { cluster: ClusterRowFragment }): ReactNode {
  const { connection, outages } = cluster;
  return (
    <>
      {outages.map(({ zone, sinceAt, message }) => (
        <Notice key={zone} tone="bad">
          <strong>
            Outage in <ClusterLink cluster={cluster} /> for <Age at={sinceAt} />.
          </strong>{" "}
          {message} Repairs {zone === null ? "in the cluster" : "in that zone"} are held.
        </Notice>
      ))}
      {connection.state !== "CONNECTED" && (
        <Notice tone={connection.state === "CONNECTING" ? "unknown" : "warn"}>
          <strong>
            <ClusterLink cluster={cluster} /> is {connection.state.toLowerCase()}
            {connection.sinceAt && (
              <>
                {" "}
                for <Age at={connection.sinceAt} />
              </>
            )}
            .
          </strong>{" "}
          {connection.message} <span className="muted">Fleetmedic repairs nothing that it cannot see.</span>
        </Notice>
      )}
    </>
  );
}

export function TroubledClusters({ filter }: { filter: ClusterFilter }): ReactNode {
  const { query, pages } = usePagedQuery(ClusterList, { filter, first: 4 });
  return (
    <Loaded query={query}>
      {({ clusters }) => (
        <>
          {clusters.nodes.map((cluster) => (
            <ClusterTrouble key={cluster.id} cluster={cluster} />
          ))}
          <Pager pages={pages} of={clusters} />
        </>
      )}
    </Loaded>
  );
}

export function ClusterTable({ filter }: { filter: ClusterFilter }): ReactNode {
  const { query, pages } = usePagedQuery(ClusterList, { filter, first: 15 });
  return (
    <Loaded query={query}>
      {({ clusters }) => (
        <>
          <Table
            rows={clusters.nodes}
            keyOf={({ id }) => id}
            empty="No cluster matches."
            columns={{
              Cluster: (cluster) => <ClusterLink cluster={cluster} />,
              Health: ({ health }) => <State value={health} />,
              Machines: ({ counts, connection }) => (
                <CountsBar counts={counts} seen={connection.state === "CONNECTED"} />
              ),
              Mode: ({ mode }) => words(mode),
              "Repairs now": ({ repairer }) => <span title={repairer.reason}>{REPAIRERS[repairer.who]}</span>,
              "Data from": ({ connection }) => <Ago at={connection.observedAt} />,
            }}
          />
          <Pager pages={pages} of={clusters} />
        </>
      )}
    </Loaded>
  );
}
