import type { ReactNode } from "react";
import { request } from "../api/client.ts";
import {
  type AnswerFragment,
  type RemediationFilter,
  RepairApprove,
  RepairCancel,
  RepairList,
  type RepairRefFragment,
  RepairReject,
  type RepairRowFragment,
} from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { allows } from "../api/viewer.ts";
import { HoldReasons } from "../machine/outlook.tsx";
import { type Action, ActionButton, type ActionResult, ReasonField } from "../ui/action.tsx";
import { State } from "../ui/badge.tsx";
import { ClusterLink, MachineLink, PolicyLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Ago } from "../ui/time.tsx";
import { words } from "../ui/words.ts";

export function planOf(steps: RepairRefFragment["steps"]): string {
  return steps.map(({ action, target }) => (target ? `${words(action)} ${target}` : words(action))).join(" → ");
}

export function resultOfInstruction({ answer }: { answer: AnswerFragment }): ActionResult {
  if (answer.instruction?.state === "WAITING")
    return { ...answer, said: "The instruction is stored.", warnings: ["The cluster's worker has not answered yet."] };
  if (answer.remediation?.state !== "WITHDRAWING") return answer;
  return { ...answer, said: "Its marks are being taken back.", warnings: ["Until then its owner may still act."] };
}

export function RepairButtons({
  repair,
  cluster,
}: {
  repair: RepairRefFragment;
  cluster: RepairRowFragment["cluster"];
}): ReactNode {
  if (!repair.cancellable || !allows(cluster.viewerRole, "OPERATOR")) return null;
  const { id, machineName } = repair;
  const action = (operation: typeof RepairApprove, verb: string, done: string, effect: string): Action => ({
    title: `${verb} the repair of ${machineName} in ${cluster.name}?`,
    verb: `${verb} the repair`,
    done: `The repair of ${machineName} is ${done}.`,
    body: (
      <>
        <p>{effect}</p>
        <ReasonField />
      </>
    ),
    run: async ({ text, idempotencyKey }) =>
      resultOfInstruction(await request(operation, { input: { id, reason: text("reason") || null, idempotencyKey } })),
  });
  if (!repair.awaitingApproval) {
    const effect = "Its marks are taken back, unless the Machine's owner acts on them first.";
    return <ActionButton action={action(RepairCancel, "Cancel", "cancelled", effect)}>Cancel repair</ActionButton>;
  }
  const approval = `The plan is: ${planOf(repair.steps)}. The Machine is judged again first, and the other brakes still apply.`;
  return (
    <div className="row tight whole">
      <ActionButton look="primary" action={action(RepairApprove, "Approve", "approved", approval)}>
        Approve
      </ActionButton>
      <ActionButton action={action(RepairReject, "Reject", "rejected", "The Machine is left as it is.")}>
        Reject
      </ActionButton>
    </div>
  );
}

function quoting(reason: string | null): string {
  return reason ? `: “${reason}”` : "";
}

function Cause({ repair }: { repair: RepairRowFragment }): ReactNode {
  const { evidence, reason, requestedBy, requestReason, policyName, policyVersionNumber } = repair;
  return (
    <>
      <p className="clamp">
        {evidence.map(({ rule, message }) => message || rule).join(" ") || (requestReason ? "" : reason)}
      </p>
      <div className="muted">
        {requestedBy
          ? `Requested by ${requestedBy}${quoting(requestReason)}`
          : policyName && <PolicyLink name={policyName} version={policyVersionNumber} />}
      </div>
    </>
  );
}

function Progress({ repair }: { repair: RepairRowFragment }): ReactNode {
  const { state, message, machine, steps, approvedBy, overrides, replacement, replacementName } = repair;
  const holds = state === "PROPOSED" ? (machine?.decision.holds ?? []) : [];
  return (
    <>
      {holds.length > 0 ? <HoldReasons holds={holds} /> : <p>{message}</p>}
      {repair.runs.map(
        ({ endedBecause }, index) =>
          endedBecause && !message.includes(endedBecause) && <p key={index}>{endedBecause}</p>,
      )}
      {state === "IN_PROGRESS" &&
        repair.runs.at(-1)?.blockers.map(
          ({ pod, reason }) =>
            !message.includes(`${pod}. `) && (
              <p key={pod}>
                <code>{pod}</code>: {reason}
              </p>
            ),
        )}
      <div className="muted">
        Plan: {planOf(steps)}
        {approvedBy && ` · approved by ${approvedBy}${quoting(repair.approvalReason)}`}
        {overrides.length > 0 && ` · overrides ${overrides.map(words).join(", ")}`}
        {replacementName && (
          <>
            {" "}
            · new Machine <MachineLink machine={replacement} name={replacementName} />
          </>
        )}
      </div>
    </>
  );
}

export function RepairTable({
  repairs,
  empty,
  controls = true,
}: {
  repairs: RepairRowFragment[];
  empty: string;
  controls?: boolean;
}): ReactNode {
  const steerable =
    controls && repairs.some(({ cancellable, cluster }) => cancellable && allows(cluster.viewerRole, "OPERATOR"));
  return (
    <Table
      rows={repairs}
      keyOf={({ id }) => id}
      empty={empty}
      columns={{
        Machine: ({ machine, machineName, cluster }) => (
          <>
            <strong>
              <MachineLink machine={machine} name={machineName} />
            </strong>
            <div className="muted">
              in <ClusterLink cluster={cluster} />
            </div>
          </>
        ),
        State: ({ state, proposedAt, closedAt }) => (
          <>
            <State value={state} />
            <div className="muted">
              {closedAt ? "ended" : "opened"} <Ago at={closedAt ?? proposedAt} />
            </div>
          </>
        ),
        Why: (repair) => <Cause repair={repair} />,
        Progress: (repair) => <Progress repair={repair} />,
        Actions: steerable && ((repair) => <RepairButtons repair={repair} cluster={repair.cluster} />),
      }}
    />
  );
}

export function Repairs({ filter, empty }: { filter: RemediationFilter; empty: string }): ReactNode {
  const { query, pages } = usePagedQuery(RepairList, { filter });
  return (
    <Loaded query={query}>
      {({ remediations }) => (
        <>
          <RepairTable repairs={remediations.nodes} empty={empty} />
          <Pager pages={pages} of={remediations} />
        </>
      )}
    </Loaded>
  );
}
