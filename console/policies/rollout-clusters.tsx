import type { ReactNode } from "react";
import { stageState } from "../../src/display/labels.ts";
import { alikeTogether } from "../../src/display/rollouts.ts";
import { RolloutClusters, type RolloutClusterFragment, type RolloutFragment } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { State } from "../ui/badge.tsx";
import { ChoiceFilter, useParameter } from "../ui/filters.tsx";
import { Card } from "../ui/layout.tsx";
import { ClusterLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";

interface Props {
  rollout: RolloutFragment;
}

export function Stage({ state, endedAt }: { state: string; endedAt: string | null }): ReactNode {
  return <State value={stageState(state, endedAt)} />;
}

function Trouble({ cluster }: { cluster: RolloutClusterFragment }): ReactNode {
  const { problem, newlyCondemned, newlyCondemnedCount, losingRepairsCount, findings } = cluster;
  const names = `${newlyCondemned.join(", ")}${newlyCondemnedCount > newlyCondemned.length ? "…" : ""}`;
  return (
    <div className="stack tight">
      {problem && <p>{problem}</p>}
      {newlyCondemnedCount > 0 && <p>{`${newlyCondemnedCount} newly condemned: ${names}`}</p>}
      {losingRepairsCount > 0 && <p>{losingRepairsCount} losing repairs</p>}
      {alikeTogether(findings).map(({ machineNames, kind, rule, evidence }, index) => (
        <p key={index}>
          <State value={kind} /> {machineNames}: <code>{rule}</code> <span className="muted">{evidence}</span>
        </p>
      ))}
    </div>
  );
}

function Clusters({
  rollout: { id, endedAt },
  wave,
  troubled,
}: Props & { wave: number | null; troubled: boolean }): ReactNode {
  const { query, pages } = usePagedQuery(RolloutClusters, { id, wave, troubled });
  return (
    <Loaded query={query}>
      {({ rollout }) =>
        rollout && (
          <>
            <Table
              rows={rollout.clusters.nodes}
              empty={null}
              columns={{
                Cluster: ({ cluster, clusterName }) => <ClusterLink cluster={cluster} name={clusterName} />,
                Wave: (cluster) => cluster.wave,
                State: ({ state }) => <Stage state={state} endedAt={endedAt} />,
                Trouble: troubled && ((cluster) => <Trouble cluster={cluster} />),
              }}
            />
            <Pager pages={pages} of={rollout.clusters} />
          </>
        )
      }
    </Loaded>
  );
}

/** Clusters in trouble are listed apart, so that the cause of a halt is not on a later page. */
export function RolloutClustersCard({ rollout }: Props): ReactNode {
  const wave = Number.parseInt(useParameter("wave")[0], 10) || null;
  const waves = rollout.waves.map(({ number }) => String(number));
  return (
    <Card title="Clusters" actions={<ChoiceFilter name="wave" label="Wave" none="Every wave" choices={waves} />}>
      <Clusters rollout={rollout} wave={wave} troubled />
      <Clusters rollout={rollout} wave={wave} troubled={false} />
    </Card>
  );
}
