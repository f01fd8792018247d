import type { ReactNode } from "react";
import { Link } from "wouter";
import { rolloutTitle } from "../../src/display/rollouts.ts";
import { toneOf } from "../../src/display/tones.ts";
import { RolloutById, type RolloutByIdQuery, type RolloutFragment, RolloutMoves } from "../api/generated/operations.ts";
import { useProgress, useQuery } from "../api/use-query.ts";
import { allows, useViewer } from "../api/viewer.ts";
import { State } from "../ui/badge.tsx";
import { Card, Empty, Facts, NotFound, Notice, Page } from "../ui/layout.tsx";
import { pathToDraft, PolicyLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Ago, Due } from "../ui/time.tsx";
import { count, duration } from "../ui/words.ts";
import { Progress } from "./parts.tsx";
import { RolloutClustersCard, Stage } from "./rollout-clusters.tsx";
import { RolloutControls } from "./rollout-controls.tsx";
import { VersionDiff } from "./versions.tsx";

/** Each is a request of its own. The others are on their policies' pages. */
const DIFFS_SHOWN = 5;

export function RolloutPage({ id }: { id: string }): ReactNode {
  const query = useQuery(RolloutById, { id });
  useProgress(RolloutMoves, id, query.refresh);
  return (
    <Loaded query={query}>
      {({ rollout }) => (rollout ? <Rollout rollout={rollout} /> : <NotFound what="rollout" />)}
    </Loaded>
  );
}

function Waves({ rollout: { waves, currentWave, endedAt } }: { rollout: RolloutFragment }): ReactNode {
  if (waves.length === 0) return <Empty>No wave is planned.</Empty>;
  return (
    <ol className="waves">
      {waves.map(
        ({
          number,
          state,
          clusterCount,
          newlyCondemnedCount,
          losingRepairsCount,
          soakSeconds,
          soakEndsAt,
          manualGate,
        }) => (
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
              {losingRepairsCount > 0 && ` · ${losingRepairsCount} losing repairs`}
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
        ),
      )}
    </ol>
  );
}

function Rollout({ rollout }: { rollout: NonNullable<RolloutByIdQuery["rollout"]> }): ReactNode {
  const { policies, state, counts } = rollout;
  const editable = allows(useViewer().role, "OPERATOR") && state === "ROLLED_BACK";
  return (
    <Page
      title={`Rollout of ${rolloutTitle(rollout)}`}
      badge={<State value={state} />}
      note={
        <>
          Started <Ago at={rollout.startedAt} /> by {rollout.startedBy}
        </>
      }
      actions={<RolloutControls rollout={rollout} commands={rollout.viewerCommands} />}
    >
      <Notice tone={toneOf(state)}>{rollout.message}</Notice>
      <Card title="Waves" actions={<Progress share={rollout.progress} />}>
        <Waves rollout={rollout} />
        <Facts
          of={{
            [policies.length > 1 ? "Policies" : "Policy"]: policies.map(({ name, version, previousVersion }) => (
              <div key={name}>
                <PolicyLink name={name} /> v{version},{" "}
                {previousVersion === null ? "its first" : `from v${previousVersion}`}
                {editable && (
                  <>
                    {" "}
                    · <Link href={pathToDraft(name, version)}>Edit it, or roll it out again</Link>
                  </>
                )}
              </div>
            )),
            "In force in": `${counts.active} of ${count(counts.total, "cluster")}`,
            "A wave may newly condemn": rollout.maxNewlyUnhealthy,
            "May lose repairs in a wave": rollout.maxLosingRepairs,
            "On a halt": rollout.autoRollback ? "Rolls back" : "Waits for a person",
            Ended: rollout.endedAt && <Ago at={rollout.endedAt} />,
          }}
        />
      </Card>
      <div className="columns even">
        <RolloutClustersCard rollout={rollout} />
        <div className="stack">
          {policies.slice(0, DIFFS_SHOWN).map(
            ({ name, version, previousVersion }) =>
              previousVersion !== null && (
                <Card key={name} title={`Changes ${policies.length > 1 ? `to ${name} ` : ""}from v${previousVersion}`}>
                  <VersionDiff name={name} from={previousVersion} to={version} />
                </Card>
              ),
          )}
        </div>
      </div>
    </Page>
  );
}
