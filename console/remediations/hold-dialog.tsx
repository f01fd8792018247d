import type { ReactNode } from "react";
import { request } from "../api/client.ts";
import { HoldPlace, type HoldPlaceInput } from "../api/generated/operations.ts";
import { allows, useViewer } from "../api/viewer.ts";
import { type Action, ActionButton, Field, ReasonField } from "../ui/action.tsx";
import { Notice } from "../ui/layout.tsx";
import { count } from "../ui/words.ts";

type Target = Pick<HoldPlaceInput, "fleet" | "clusterId" | "pool" | "machineId">;

const HOURS = [1, 4, 12, 24, 72, 168];

function Consequences(): ReactNode {
  return (
    <>
      <p>
        No repair starts, and marks that no owner has acted on are withdrawn. A deletion that has begun goes on.
        Machines are still judged.
      </p>
      <Notice tone="warn">
        <strong>Native checks go on.</strong> The clusters' own controllers enforce MachineHealthChecks and natively
        delivered policies, and can still replace Machines.
      </Notice>
      <ReasonField required />
      <Field label="For">
        <select name="hours" defaultValue="4">
          {HOURS.map((hours) => (
            <option key={hours} value={hours}>
              {hours < 24 ? count(hours, "hour") : count(hours / 24, "day")}
            </option>
          ))}
        </select>
      </Field>
    </>
  );
}

function Planning({ narrows }: { narrows: boolean }): ReactNode {
  return (
    <div className="stack">
      {narrows && (
        <div className="columns even">
          <Field label="Only this zone">
            <input name="zone" autoComplete="off" />
          </Field>
          <Field label="Only Machines with these labels">
            <input name="selector" placeholder="rack=r12" autoComplete="off" />
          </Field>
        </div>
      )}
      <Field label="Starts at, in your time zone (blank: now)">
        <input name="startsAt" type="datetime-local" />
      </Field>
      <label className="row">
        <input type="checkbox" name="silence" /> Silence the alerts that it explains
      </label>
    </div>
  );
}

function placing(target: Target): Action["run"] {
  return async ({ text, idempotencyKey }) => {
    const [clusterSelector, zone, selector, startsAt] = ["clusters", "zone", "selector", "startsAt"].map(
      (name) => text(name) || null,
    );
    const input = {
      ...target,
      ...(clusterSelector && { fleet: null, clusterSelector }),
      zone,
      selector,
      startsAt: startsAt && new Date(startsAt).toISOString(),
      silence: text("silence") !== "",
      reason: text("reason"),
      durationSeconds: Number(text("hours")) * 3600,
      idempotencyKey,
    };
    const result = (await request(HoldPlace, { input })).holdPlace;
    if (result.hold?.active === false)
      return { ...result, said: "The hold is scheduled. Repairs go on until it starts." };
    return result.hold?.target === "SELECTION"
      ? { ...result, said: "Those Machines are held. Native checks go on." }
      : result;
  };
}

export function holdAction(what: string, target: Target): Action {
  return {
    title: `Stop Fleetmedic's repairs of ${what}?`,
    verb: "Stop repairs",
    danger: true,
    done: `Repairs of ${what} are held. Native checks go on.`,
    body: (
      <>
        <Consequences />
        <details>
          <summary>Planned maintenance</summary>
          <Planning narrows={!target.machineId} />
        </details>
      </>
    ),
    run: placing(target),
  };
}

export function StopAllButton(): ReactNode {
  if (!allows(useViewer().fleetRole, "OPERATOR")) return null;
  return (
    <ActionButton look="danger" action={holdAction("the whole fleet", { fleet: true })}>
      Stop all repairs
    </ActionButton>
  );
}

export function PlanMaintenanceButton(): ReactNode {
  const { role, fleetRole } = useViewer();
  if (!allows(role, "OPERATOR")) return null;
  const fleetWide = allows(fleetRole, "OPERATOR");
  const action: Action = {
    title: "Hold repairs for maintenance",
    verb: "Place the hold",
    done: "Repairs of the whole fleet are held. Native checks go on.",
    body: (
      <>
        <Consequences />
        <Field label={fleetWide ? "Clusters with these labels (blank: all)" : "Clusters with these labels"}>
          <input name="clusters" placeholder="team=shop" required={!fleetWide} autoComplete="off" />
        </Field>
        <Planning narrows />
      </>
    ),
    run: placing({ fleet: true }),
  };
  return <ActionButton action={action}>Plan maintenance</ActionButton>;
}
