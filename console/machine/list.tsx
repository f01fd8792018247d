import type { ReactNode } from "react";
import {
  type MachineFilter,
  MachineList,
  type MachineRowFragment,
  type MachineState,
} from "../api/generated/operations.ts";
import { useQuery } from "../api/use-query.ts";
import { RepairButtons } from "../remediations/repairs.tsx";
import { State } from "../ui/badge.tsx";
import { ClusterLink, MachineLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table, usePages } from "../ui/table.tsx";
import { Age } from "../ui/time.tsx";
import { count } from "../ui/words.ts";
import { Outlook } from "./outlook.tsx";

export const TROUBLED: MachineState[] = ["UNHEALTHY", "SUSPECT", "PENDING", "DELETING"];

type Group = [MachineRowFragment, ...MachineRowFragment[]];

/** Machines of one cluster that are held back for the same causes share a row, so that a lost zone is one line. */
function fold(machines: MachineRowFragment[]): Group[] {
  const groups = new Map<string, Group>();
  for (const machine of machines) {
    const { id, cluster, verdict, decision } = machine;
    const foldable =
      (decision.holds.length > 0 && !decision.remediation?.awaitingApproval) || verdict.state === "UNKNOWN";
    const causes = decision.holds.map(({ message }) => message);
    const key = foldable ? JSON.stringify([cluster.id, verdict.state, verdict.reason, causes]) : id;
    const group = groups.get(key);
    if (group) group.push(machine);
    else groups.set(key, [machine]);
  }
  return [...groups.values()];
}

function Names({ group: [first, ...others], inCluster }: { group: Group; inCluster: boolean }): ReactNode {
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
          <summary>{count(others.length, "other")}</summary>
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
  const pages = usePages(filter);
  const query = useQuery(MachineList, { filter, after: pages.after });
  return (
    <Loaded query={query}>
      {({ machines }) => (
        <>
          <Table
            rows={fold(machines.nodes)}
            keyOf={([{ id }]) => id}
            empty={empty}
            columns={{
              Machine: (group) => <Names group={group} inCluster={Boolean(filter.clusterId)} />,
              State: ([{ verdict }]) => (
                <>
                  <State value={verdict.state} />
                  <div className="muted">
                    for <Age at={verdict.sinceAt} />
                  </div>
                </>
              ),
              "What is wrong": ([{ verdict }]) => (
                <p className="clamp">{verdict.state === "HEALTHY" ? "Nothing." : verdict.message}</p>
              ),
              "What happens next": ([machine]) => (
                <div className="stack tight">
                  <Outlook machine={machine} />
                  {machine.decision.remediation?.awaitingApproval && (
                    <RepairButtons repair={machine.decision.remediation} cluster={machine.cluster} />
                  )}
                </div>
              ),
            }}
          />
          <Pager pages={pages} of={machines} />
        </>
      )}
    </Loaded>
  );
}
