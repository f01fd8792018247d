import type { ReactNode } from "react";
import { type MachineFilter, MachineList, type MachineState } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { RepairButtons } from "../remediations/repairs.tsx";
import { State } from "../ui/badge.tsx";
import { ClusterLink, MachineLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Age } from "../ui/time.tsx";
import { count } from "../ui/words.ts";
import { fold, type Group, sinceOf } from "./fold.ts";
import { Outlook, StandingHolds } from "./outlook.tsx";

export const TROUBLED: MachineState[] = ["UNHEALTHY", "SUSPECT", "PENDING", "DELETING"];

function Names({
  group: [first, ...others],
  inCluster,
  paged,
}: {
  group: Group;
  inCluster: boolean;
  paged: boolean;
}): ReactNode {
  return (
    <>
      <strong>
        <MachineLink machine={first} name={first.name} />
      </strong>
      <div className="muted">
        {inCluster ? (
          [first.pool, first.zone].filter(Boolean).join(" · ")
        ) : (
          <>
            in <ClusterLink cluster={first.cluster} />
          </>
        )}
      </div>
      {others.length > 0 && (
        <details>
          <summary>
            {count(others.length, "other")}
            {paged && " on this page"}
          </summary>
          {others.map((machine) => (
            <div key={machine.id}>
              <MachineLink machine={machine} name={machine.name} />{" "}
              <span className="muted">
                for <Age at={sinceOf(machine)} />
                {inCluster && machine.zone !== first.zone && ` · ${machine.zone}`}
                {inCluster && machine.pool !== first.pool && ` · ${machine.pool}`}
              </span>
            </div>
          ))}
        </details>
      )}
    </>
  );
}

export function Machines({ filter, empty }: { filter: MachineFilter; empty: ReactNode }): ReactNode {
  const { query, pages } = usePagedQuery(MachineList, { filter });
  return (
    <Loaded query={query}>
      {({ machines }) => (
        <>
          <Table
            rows={fold(machines.nodes)}
            keyOf={([{ id }]) => id}
            empty={empty}
            columns={{
              Machine: (group) => (
                <Names
                  group={group}
                  inCluster={Boolean(filter.clusterId)}
                  paged={machines.totalCount > machines.nodes.length}
                />
              ),
              State: ([machine]) => (
                <>
                  <State value={machine.goneAt ? "GONE" : machine.verdict.state} />
                  <div className="muted">
                    for <Age at={sinceOf(machine)} />
                  </div>
                </>
              ),
              [filter.presence === "GONE" ? "Last verdict" : "What is wrong"]: ([{ verdict }]) => (
                <p className="clamp" title={verdict.message}>
                  {verdict.state === "HEALTHY" ? "Nothing." : verdict.message}
                </p>
              ),
              "What happens next":
                filter.presence !== "GONE" &&
                (([machine]) => (
                  <div className="stack tight">
                    <Outlook machine={machine} />
                    <StandingHolds machine={machine} />
                    {machine.decision.remediation?.awaitingApproval && (
                      <RepairButtons repair={machine.decision.remediation} cluster={machine.cluster} />
                    )}
                  </div>
                )),
            }}
          />
          <Pager pages={pages} of={machines} />
        </>
      )}
    </Loaded>
  );
}
