import type { ReactNode } from "react";
import { request } from "../api/client.ts";
import { ChainReset, type HoldCode, type MachineDetailFragment, RepairRequest } from "../api/generated/operations.ts";
import { allows, useViewer } from "../api/viewer.ts";
import { holdAction } from "../remediations/holds.tsx";
import { outcomeOf, RepairButtons } from "../remediations/repairs.tsx";
import { type Action, ActionButton, ReasonField } from "../ui/action.tsx";
import { words } from "../ui/words.ts";

const NEVER_OVERRIDDEN: HoldCode[] = ["STALE_DATA", "NO_OWNER", "OBSERVE_ONLY", "QUEUE_UNAVAILABLE"];
const FLEET_WIDE: HoldCode[] = ["BUDGET", "HELD"];

function requestAction({ id, name, cluster, repairer }: MachineDetailFragment, overridable: HoldCode[]): Action {
  return {
    title: `Repair ${name} in ${cluster.name}?`,
    verb: "Request the repair",
    danger: true,
    done: `The repair of ${name} is requested.`,
    body: (
      <>
        <p>The Machine may be replaced, healthy or not. {repairer.description} The brakes still apply.</p>
        <ReasonField required />
        {overridable.map((code) => (
          <label key={code} className="row">
            <input type="checkbox" name={code} /> Override this brake: {words(code)}
          </label>
        ))}
      </>
    ),
    async run({ text, idempotencyKey }) {
      const overrides = overridable.filter((code) => text(code));
      const input = { machineId: id, reason: text("reason"), overrides, idempotencyKey };
      return outcomeOf(await request(RepairRequest, { input }));
    },
  };
}

function resetAction({ id, name }: MachineDetailFragment): Action {
  return {
    title: `Try again for ${name}?`,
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
      outcomeOf(
        await request(ChainReset, { input: { machineId: id, reason: text("reason") || null, idempotencyKey } }),
      ),
  };
}

export function MachineActions({ machine }: { machine: MachineDetailFragment }): ReactNode {
  const { fleetRole } = useViewer();
  const { id, name, cluster, decision, goneAt } = machine;
  if (goneAt || !allows(cluster.viewerRole, "OPERATOR")) return null;
  const codes = [...new Set(decision.holds.map(({ code }) => code))];
  const overridable = codes.filter(
    (code) =>
      !NEVER_OVERRIDDEN.includes(code) && allows(FLEET_WIDE.includes(code) ? fleetRole : cluster.viewerRole, "ADMIN"),
  );
  const underWay = decision.remediation !== null && decision.remediation.state !== "PROPOSED";
  return (
    <>
      {decision.remediation && <RepairButtons repair={decision.remediation} cluster={cluster} />}
      {codes.includes("RETRIES_EXHAUSTED") && <ActionButton action={resetAction(machine)}>Reset retries</ActionButton>}
      <ActionButton action={holdAction(name, { machineId: id })}>Hold repairs</ActionButton>
      {!underWay && cluster.mode !== "OBSERVE" && (
        <ActionButton action={requestAction(machine, overridable)}>Request a repair</ActionButton>
      )}
    </>
  );
}
