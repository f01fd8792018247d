import type { ReactNode } from "react";
import { request } from "../api/client.ts";
import { ChainReset, type MachineDetailFragment, RepairRequest } from "../api/generated/operations.ts";
import { allows } from "../api/viewer.ts";
import { holdAction } from "../remediations/hold-dialog.tsx";
import { resultOfInstruction, RepairButtons } from "../remediations/repairs.tsx";
import { type Action, ActionButton, ReasonField } from "../ui/action.tsx";
import { words } from "../ui/words.ts";

function requestAction({ id, name, cluster, repairer, viewerOverrides }: MachineDetailFragment): Action {
  return {
    title: `Repair ${name} in ${cluster.name}?`,
    verb: "Request the repair",
    danger: true,
    done: `The repair of ${name} is requested.`,
    body: (
      <>
        <p>The Machine may be replaced, healthy or not. {repairer.description} The brakes still apply.</p>
        <ReasonField required />
        {viewerOverrides.map((code) => (
          <label key={code} className="row">
            <input type="checkbox" name={code} /> Override this brake: {words(code)}
          </label>
        ))}
      </>
    ),
    async run({ text, idempotencyKey }) {
      const overrides = viewerOverrides.filter((code) => text(code));
      const input = { machineId: id, reason: text("reason"), overrides, idempotencyKey };
      return resultOfInstruction(await request(RepairRequest, { input }));
    },
  };
}

function resetAction({ id, name, cluster }: MachineDetailFragment): Action {
  return {
    title: `Try again for ${name} in ${cluster.name}?`,
    verb: "Reset the retries",
    danger: true,
    done: `${name} may be repaired again.`,
    body: (
      <>
        <p>This forgets the failed replacements that led to this Machine, so it may be replaced at once.</p>
        <ReasonField />
      </>
    ),
    run: async ({ text, idempotencyKey }) =>
      resultOfInstruction(
        await request(ChainReset, { input: { machineId: id, reason: text("reason") || null, idempotencyKey } }),
      ),
  };
}

export function MachineActions({ machine }: { machine: MachineDetailFragment }): ReactNode {
  const { id, name, cluster, decision, goneAt } = machine;
  if (goneAt || !allows(cluster.viewerRole, "OPERATOR")) return null;
  const underWay = decision.remediation !== null && decision.remediation.state !== "PROPOSED";
  return (
    <>
      {decision.remediation && <RepairButtons repair={decision.remediation} cluster={cluster} />}
      {machine.viewerCanReset && <ActionButton action={resetAction(machine)}>Reset retries</ActionButton>}
      <ActionButton action={holdAction(`${name} in ${cluster.name}`, { machineId: id })}>Hold repairs</ActionButton>
      {!underWay && cluster.mode !== "OBSERVE" && (
        <ActionButton action={requestAction(machine)}>Request a repair</ActionButton>
      )}
    </>
  );
}
