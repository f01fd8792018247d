import type { ReactNode } from "react";
import type { AppliedFragment, PolicyPreviewQuery, PreviewResultFragment } from "../api/generated/operations.ts";
import { Problems } from "../ui/action.tsx";
import { State } from "../ui/badge.tsx";
import { Notice, Tile } from "../ui/layout.tsx";
import { ClusterLink, MachineLink } from "../ui/links.tsx";
import { Table } from "../ui/table.tsx";
import { Ago, Due } from "../ui/time.tsx";
import { count, words } from "../ui/words.ts";
import { AdviceNotices, Diff } from "./parts.tsx";

export interface Previewed {
  /** A dry run of applying the draft. */
  applied: AppliedFragment;
  judged: PolicyPreviewQuery["policyPreview"] | null;
}

export function PreviewResults({ applied, judged }: Previewed): ReactNode {
  return (
    <>
      <Problems of={applied.userErrors.length > 0 ? applied.userErrors : (judged?.userErrors ?? [])} />
      <Problems tone="warn" of={applied.warnings ?? []} />
      <AdviceNotices advice={applied.advice ?? []} />
      {judged?.preview && <Effects preview={judged.preview} />}
      {[...(applied.policies ?? []), ...(applied.budgets ?? [])].map(({ name, outcome, diff }, index) => (
        <div key={index} className="stack tight">
          <h3>
            {name} would be {outcome.toLowerCase()}
          </h3>
          {diff.unified && <Diff unified={diff.unified} />}
        </div>
      ))}
    </>
  );
}

type Change = PreviewResultFragment["clusters"]["nodes"][number]["changes"][number];

function Outcome({ change: { loss, verdictAfter, decisionAfter } }: { change: Change }): ReactNode {
  const { state, message, deadlineAt } = verdictAfter;
  const lost = loss && `It loses ${loss.rule}. ${loss.evidence}`;
  if (lost && state !== "UNHEALTHY" && state !== "SUSPECT") return <p>{lost}</p>;
  return (
    <p>
      {message}{" "}
      {state === "SUSPECT" && deadlineAt ? (
        <>
          A rule would fire <Due at={deadlineAt} />.
        </>
      ) : (
        decisionAfter.message
      )}{" "}
      {lost}
    </p>
  );
}

function Effects({ preview }: { preview: PreviewResultFragment }): ReactNode {
  const clusters = preview.clusters.nodes;
  const changes = clusters.flatMap(({ cluster, clusterName, changes }) =>
    changes.map((change) => ({ cluster, clusterName, ...change })),
  );
  return (
    <>
      <div className="tiles">
        <Tile label="newly repaired" value={preview.newlyRepairedCount} tone="bad" />
        <Tile label="newly condemned" value={preview.newlyCondemnedCount} tone="warn" />
        <Tile label="losing repairs" value={preview.losingRepairsCount} tone="bad" />
        <Tile label="spared" value={preview.sparedCount} tone="good" />
        <Tile label="clusters not judged" value={preview.unreachableCount} tone="warn" />
      </div>
      <p className="muted">
        {count(preview.machineCount, "Machine")} in {count(preview.clusterCount, "cluster")}, judged{" "}
        <Ago at={preview.judgedAt} />.
        {changes.length < preview.changedCount &&
          ` These are the worst ${changes.length} of ${count(preview.changedCount, "change")}.`}
      </p>
      <Table
        rows={changes}
        empty="No verdict or decision would change now."
        columns={{
          Machine: ({ machine, machineName, cluster, clusterName }) => (
            <>
              <MachineLink machine={machine} name={machineName} />
              <div className="muted">
                in <ClusterLink cluster={cluster} name={clusterName} />
              </div>
            </>
          ),
          Effect: ({ effect, verdictBefore, verdictAfter }) => (
            <>
              <State value={effect} />
              <div className="muted">
                {verdictBefore.state !== verdictAfter.state &&
                  `${words(verdictBefore.state)} → ${words(verdictAfter.state)}`}
              </div>
            </>
          ),
          "Under the draft": (change) => <Outcome change={change} />,
        }}
      />
      {clusters.map(
        ({ cluster, clusterName, problem }, index) =>
          problem && (
            <Notice key={index} tone="warn">
              <ClusterLink cluster={cluster} name={clusterName} /> was not judged: {problem}
            </Notice>
          ),
      )}
    </>
  );
}
