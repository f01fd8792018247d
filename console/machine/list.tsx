import type { ReactNode } from "react";
import {
  type MachineFilter,
  MachineList,
  type MachineRowFragment,
  type MachineState,
} from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { RepairButtons } from "../remediations/repairs.tsx";
import { State } from "../ui/badge.tsx";
import { ClusterLink, MachineLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Age } from "../ui/time.tsx";
import { count } from "../ui/words.ts";
import { Outlook } from "./outlook.tsx";

export const TROUBLED: MachineState[] = ["UNHEALTHY", "SUSPECT", "PENDING", "DELETING"];

type Group = [MachineRowFragment, ...MachineRowFragment[]];

/** What the Machines of one row have in common. One that waits for a person or is being repaired stands alone. */
function groupKeyOf({ id, cluster, verdict, decision, goneAt }: MachineRowFragment): string {
  if (goneAt || decision.remediation?.awaitingApproval) return id;
  const common = [cluster.id, verdict.state, verdict.reason];
  if (decision.holds.length > 0) return JSON.stringify([common, decision.holds.map(({ message }) => message)]);
  const waiting = decision.action === "NONE" && (verdict.state === "SUSPECT" || verdict.state === "UNKNOWN");
  return waiting ? JSON.stringify([common, verdict.message]) : id;
}

/** Folds Machines that fail alike, so that a lost zone is one row. The nearest deadline comes first in it. */
function fold(machines: MachineRowFragment[]): Group[] {
  const groups = new Map<string, Group>();
  for (const machine of machines) {
    const key = groupKeyOf(machine);
    const group = groups.get(key);
    if (group) group.push(machine);
    else groups.set(key, [machine]);
  }
  const deadlineOf = ({ verdict }: MachineRowFragment): string => verdict.deadlineAt ?? "";
  return [...groups.values()].map((group) => group.sort((a, b) => deadlineOf(a).localeCompare(deadlineOf(b))));
}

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
              <MachineLink machine={machine} name={machine.name} />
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
              State: ([{ verdict, goneAt }]) => (
                <>
                  <State value={goneAt ? "GONE" : verdict.state} />
                  <div className="muted">
                    for <Age at={goneAt ?? verdict.sinceAt} />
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
