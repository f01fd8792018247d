import type { ReactNode } from "react";
import { BRIEF_GAP_MS } from "../../src/display/labels.ts";
import { request } from "../api/client.ts";
import {
  ENUMS,
  ReplayById,
  type ReplayByIdQuery,
  ReplayCancel,
  ReplayedDrafts,
  ReplayMoves,
} from "../api/generated/operations.ts";
import { type Pages, usePagedQuery } from "../api/use-paged-query.ts";
import { NO_EVENTS, useProgress, useQuery } from "../api/use-query.ts";
import { allows, useViewer } from "../api/viewer.ts";
import { factorTitle } from "../incidents/words.ts";
import { type Action, ActionButton } from "../ui/action.tsx";
import { State } from "../ui/badge.tsx";
import { ChoiceFilter, TextFilter, useChoice, useKeepingFilters, useParameter } from "../ui/filters.tsx";
import { Card, Code, NotFound, Notice, Page, Tile } from "../ui/layout.tsx";
import { MachineLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Ago } from "../ui/time.tsx";
import { count, duration, moment, words } from "../ui/words.ts";
import { Progress } from "./parts.tsx";

export function ReplayPage({ id }: { id: string }): ReactNode {
  const difference = useChoice("difference", ENUMS.ReplayDifference);
  const outcome = useChoice("outcome", ENUMS.ReplayOutcome);
  const search = useParameter("q")[0].trim() || null;
  const filter = { differences: difference && [difference], outcomes: outcome && [outcome], search };
  const filtered = Boolean(difference ?? outcome ?? search);
  const { query, pages } = usePagedQuery(ReplayById, { id, ...filter });
  useProgress(ReplayMoves, id, query.refresh);
  return (
    <Loaded query={query}>
      {({ replay }) =>
        replay ? <Replay replay={replay} pages={pages} filtered={filtered} /> : <NotFound what="replay" />
      }
    </Loaded>
  );
}

function cancelAction(id: string): Action {
  return {
    title: "Stop this replay?",
    verb: "Stop the replay",
    done: "The replay is stopped.",
    body: <p>What it has found so far stays readable.</p>,
    run: async () => (await request(ReplayCancel, { input: { id } })).replayCancel,
  };
}

function Drafts({ id }: { id: string }): ReactNode {
  const query = useQuery(ReplayedDrafts, { id }, NO_EVENTS);
  return (
    <Card title="What was replayed">
      <Loaded query={query}>
        {({ replay }) =>
          replay && (
            <>
              {replay.drafts.map(({ name, clusterSelector, yaml }) => (
                <details key={name} open={replay.drafts.length === 1}>
                  <summary>
                    {name}, for {clusterSelector ? `clusters with ${clusterSelector}` : "every cluster"}
                  </summary>
                  <Code text={yaml} />
                </details>
              ))}
              <p className="muted">
                {replay.clusterSelector && `Only clusters with ${replay.clusterSelector} were replayed. `}A replacement
                was taken to last {duration(replay.replacementSeconds)}.
              </p>
            </>
          )
        }
      </Loaded>
    </Card>
  );
}

function Replay({
  replay,
  pages,
  filtered,
}: {
  replay: NonNullable<ReplayByIdQuery["replay"]>;
  pages: Pages;
  filtered: boolean;
}): ReactNode {
  const keeping = useKeepingFilters();
  const showing = (difference: string, outcome = ""): string => keeping({ difference, outcome, q: "" });
  const { id, state, summary, repairs, gaps } = replay;
  const long = gaps.nodes.filter(({ fromAt, toAt }) => Date.parse(toAt) - Date.parse(fromAt) >= BRIEF_GAP_MS);
  const brief = gaps.nodes.length - long.length;
  const running = state === "QUEUED" || state === "RUNNING";
  const operates = allows(useViewer().role, "OPERATOR");
  return (
    <Page
      title={`Replay of ${replay.policyNames.join(", ")}`}
      badge={<State value={state} />}
      note={`${count(summary.clusters, "cluster")} from ${moment(replay.fromAt)} to ${moment(replay.toAt)}, as if all had been in Enforce mode`}
      actions={
        running && (
          <>
            <Progress share={replay.progress} />
            {operates && <ActionButton action={cancelAction(id)}>Stop</ActionButton>}
          </>
        )
      }
    >
      {replay.problem && <Notice tone="bad">{replay.problem}</Notice>}
      <div className="tiles">
        <Tile label="repairs added" value={summary.added} tone="bad" href={showing("added")} />
        <Tile
          label="of those recovered unaided"
          value={summary.addedRecoveredUnaided}
          tone="bad"
          href={showing("added", "recovered_unaided")}
        />
        <Tile label="dropped" value={summary.dropped} tone="warn" href={showing("dropped")} />
        <Tile label="sooner" value={summary.sooner} tone="warn" href={showing("sooner")} />
        <Tile label="later" value={summary.later} tone="plain" href={showing("later")} />
        <Tile label="the same" value={summary.same} tone="good" href={showing("same")} />
      </div>
      {summary.cutShort > 0 && (
        <Notice tone="unknown">
          {count(summary.cutShort, "difference is", "differences are")} uncertain, because the Machine was really
          replaced and its history ends.
        </Notice>
      )}
      <Card
        title="Where the draft differs"
        actions={
          <>
            <TextFilter name="q" label="Search" placeholder="Find a Machine or cluster" />
            <ChoiceFilter name="difference" label="Difference" none="Any difference" choices={ENUMS.ReplayDifference} />
            <ChoiceFilter
              name="outcome"
              label="What really happened"
              none="Any outcome"
              choices={ENUMS.ReplayOutcome}
            />
          </>
        }
      >
        <Table
          rows={repairs.nodes}
          empty={
            filtered
              ? "No repair matches."
              : summary.clusters === 0 && !running
                ? "No cluster was replayed, so this says nothing of the draft."
                : state === "COMPLETED"
                  ? "The draft would have made the same repairs as the policies in force."
                  : "No difference so far."
          }
          columns={{
            Machine: ({ machine, machineName, clusterName }) => (
              <>
                <MachineLink machine={machine} name={machineName} />
                <div className="muted">in {clusterName}</div>
              </>
            ),
            Repair: ({ difference, shiftSeconds, projected }) => (
              <>
                <State value={difference} /> {shiftSeconds !== null && `by ${duration(shiftSeconds)}`}{" "}
                {projected && "(projected)"}
              </>
            ),
            When: ({ draftAt, currentAt }) => moment(draftAt ?? currentAt ?? replay.toAt),
            Evidence: ({ evidence }) => evidence,
            "What really happened": ({ outcome, spansGap }) =>
              `${words(outcome)}${spansGap ? ", across a gap in history" : ""}`,
          }}
        />
        <Pager pages={pages} of={repairs} />
      </Card>
      <Drafts id={id} />
      {summary.incidentCount > 0 && (
        <Card
          title="Incidents"
          note={`Under the draft, ${count(summary.incidentCount, "incident")} would have held repairs.`}
        >
          <Table
            rows={summary.incidents}
            empty={null}
            columns={{
              "Common factor": ({ factor }) => factorTitle(factor),
              Began: ({ startedAt }) => moment(startedAt),
              Ended: ({ endedAt }) => (endedAt ? moment(endedAt) : "After the replay's end"),
              "Failed Nodes": ({ mostFailedNodes }) => mostFailedNodes || "",
            }}
          />
        </Card>
      )}
      {summary.gaps > 0 && (
        <Card
          title="Gaps in history"
          note={`Nothing is judged in a gap.${summary.gaps > gaps.nodes.length ? ` These are the first ${gaps.nodes.length} of ${summary.gaps}.` : ""}`}
        >
          <Table
            rows={long}
            empty={null}
            columns={{
              Cluster: ({ clusterName }) => clusterName,
              Began: ({ fromAt }) => <Ago at={fromAt} />,
              Lasted: ({ fromAt, toAt }) => duration((Date.parse(toAt) - Date.parse(fromAt)) / 1000),
              Why: ({ reason }) => reason,
            }}
          />
          {brief > 0 && <p className="folded">{count(brief, "gap")} of under a minute.</p>}
        </Card>
      )}
    </Page>
  );
}
