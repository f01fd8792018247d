import type { ReactNode } from "react";
import {
  RolloutById,
  type RolloutByIdQuery,
  type RolloutDetailFragment,
  RolloutMoves,
} from "../api/generated/operations.ts";
import { useProgress, useQuery } from "../api/use-query.ts";
import { State, toneOf } from "../ui/badge.tsx";
import { ChoiceFilter, useParameter } from "../ui/filters.tsx";
import { Card, Empty, Facts, NotFound, Notice, Page } from "../ui/layout.tsx";
import { ClusterLink, PolicyLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, type Pages, Table, usePages } from "../ui/table.tsx";
import { Ago, Due } from "../ui/time.tsx";
import { count, duration } from "../ui/words.ts";
import { Progress } from "./parts.tsx";
import { RolloutControls } from "./rollout-controls.tsx";
import { VersionDiff } from "./versions.tsx";

export function RolloutPage({ id }: { id: string }): ReactNode {
  const wave = Number.parseInt(useParameter("wave")[0], 10) || null;
  const pages = usePages(wave);
  const query = useQuery(RolloutById, { id, wave, after: pages.after });
  useProgress(RolloutMoves, id, query.refresh);
  return (
    <Loaded query={query}>
      {({ rollout }) => (rollout ? <Rollout rollout={rollout} pages={pages} /> : <NotFound what="rollout" />)}
    </Loaded>
  );
}

/** Nothing waits for a rollout that has ended. */
function Stage({ state, endedAt }: { state: string; endedAt: string | null }): ReactNode {
  return <State value={state === "WAITING" && endedAt ? "NOT_REACHED" : state} />;
}

function isTroubled({
  problem,
  newlyCondemnedCount,
}: {
  problem: string | null;
  newlyCondemnedCount: number;
}): boolean {
  return problem !== null || newlyCondemnedCount > 0;
}

function Waves({ rollout: { waves, currentWave, endedAt } }: { rollout: RolloutDetailFragment }): ReactNode {
  if (waves.length === 0) return <Empty>No wave is planned.</Empty>;
  return (
    <ol className="waves">
      {waves.map(({ number, state, clusterCount, newlyCondemnedCount, soakSeconds, soakEndsAt, manualGate }) => (
        <li
          key={number}
          className={toneOf(state)}
          aria-current={number === currentWave && !endedAt ? "step" : undefined}
        >
          <div className="row">
            <strong>Wave {number}</strong> <Stage state={state} endedAt={endedAt} />
          </div>
          <p>
            {count(clusterCount, "cluster")} · {newlyCondemnedCount} newly condemned
          </p>
          <p className="muted">
            {state === "SOAKING" && soakEndsAt ? (
              <>
                Soak ends <Due at={soakEndsAt} />
              </>
            ) : (
              `Soak of ${duration(soakSeconds)}`
            )}
            {manualGate && ", then a manual gate"}
          </p>
        </li>
      ))}
    </ol>
  );
}

function Rollout({ rollout, pages }: { rollout: NonNullable<RolloutByIdQuery["rollout"]>; pages: Pages }): ReactNode {
  const { policyName, version, state, counts, clusters, previousVersion } = rollout;
  return (
    <Page
      title={`Rollout of ${policyName} v${version}`}
      badge={<State value={state} />}
      note={
        <>
          Started <Ago at={rollout.startedAt} /> by {rollout.startedBy}
        </>
      }
      actions={<RolloutControls rollout={rollout} />}
    >
      <Notice tone={toneOf(state)}>{rollout.message}</Notice>
      <Card title="Waves" actions={<Progress share={rollout.progress} />}>
        <Waves rollout={rollout} />
        <Facts
          of={{
            Policy: <PolicyLink name={policyName} />,
            Replaces: previousVersion === null ? "Nothing" : `v${previousVersion}`,
            "In force in": `${counts.active} of ${count(counts.total, "cluster")}`,
            "A wave may newly condemn": rollout.maxNewlyUnhealthy,
            "On a halt": rollout.autoRollback ? "Rolls back" : "Waits for a person",
            Ended: rollout.endedAt && <Ago at={rollout.endedAt} />,
          }}
        />
      </Card>
      <div className="columns even">
        <Card
          title="Clusters"
          actions={
            <ChoiceFilter
              name="wave"
              label="Wave"
              none="Every wave"
              choices={rollout.waves.map(({ number }) => String(number))}
            />
          }
        >
          <Table
            rows={clusters.nodes.toSorted((a, b) => Number(isTroubled(b)) - Number(isTroubled(a)))}
            empty="No cluster is in it."
            columns={{
              Cluster: ({ cluster, clusterName }) => <ClusterLink cluster={cluster} name={clusterName} />,
              Wave: ({ wave }) => wave,
              State: (cluster) => <Stage state={cluster.state} endedAt={rollout.endedAt} />,
              Trouble: ({ problem, newlyCondemned, newlyCondemnedCount }) => (
                <>
                  {problem}{" "}
                  {newlyCondemnedCount > 0 &&
                    `${newlyCondemnedCount} newly condemned: ${newlyCondemned.join(", ")}${newlyCondemnedCount > newlyCondemned.length ? "…" : ""}`}
                </>
              ),
            }}
          />
          <Pager pages={pages} of={clusters} />
        </Card>
        {previousVersion !== null && (
          <Card title={`Changes from v${previousVersion}`}>
            <VersionDiff name={policyName} from={previousVersion} to={version} />
          </Card>
        )}
      </div>
    </Page>
  );
}
