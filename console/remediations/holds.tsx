import type { ReactNode } from "react";
import { request } from "../api/client.ts";
import {
  HoldLift,
  HoldList,
  HoldPlace,
  type HoldPlaceInput,
  type HoldRowFragment,
} from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { allows, useViewer } from "../api/viewer.ts";
import { type Action, ActionButton, Field, ReasonField } from "../ui/action.tsx";
import { Notice } from "../ui/layout.tsx";
import { ClusterLink, MachineLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Ago, Due } from "../ui/time.tsx";
import { count } from "../ui/words.ts";

const HOURS = [1, 4, 12, 24, 72, 168];

export function holdAction(
  what: string,
  target: Pick<HoldPlaceInput, "fleet" | "clusterId" | "pool" | "machineId">,
): Action {
  return {
    title: `Stop Fleetmedic's repairs of ${what}?`,
    verb: "Stop repairs",
    danger: true,
    done: `Repairs of ${what} are held. Native checks go on.`,
    body: (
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
    ),
    async run({ text, idempotencyKey }) {
      const input = {
        ...target,
        reason: text("reason"),
        durationSeconds: Number(text("hours")) * 3600,
        idempotencyKey,
      };
      return (await request(HoldPlace, { input })).holdPlace;
    },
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

export function LiftButton({ hold }: { hold: HoldRowFragment }): ReactNode {
  const { fleetRole } = useViewer();
  if (!allows(hold.cluster?.viewerRole ?? fleetRole, "OPERATOR")) return null;
  const action: Action = {
    title: `Lift the hold on ${[hold.machine?.name ?? hold.pool, hold.cluster?.name].filter(Boolean).join(" in ") || "the whole fleet"}?`,
    verb: "Lift the hold",
    done: "The hold is lifted.",
    body: (
      <>
        <p>
          {hold.actor} placed it: “{hold.reason}”. Repairs that only this hold stops will start at once.
        </p>
        <ReasonField />
      </>
    ),
    run: async ({ text, idempotencyKey }) =>
      (await request(HoldLift, { input: { id: hold.id, reason: text("reason") || null, idempotencyKey } })).holdLift,
  };
  return <ActionButton action={action}>Lift</ActionButton>;
}

function HoldTarget({ hold: { cluster, pool, machine } }: { hold: HoldRowFragment }): ReactNode {
  if (!cluster) return <strong>The whole fleet</strong>;
  return (
    <>
      {machine && (
        <>
          <MachineLink machine={machine} name={machine.name} /> in{" "}
        </>
      )}
      {pool && `Pool ${pool} in `}
      <ClusterLink cluster={cluster} />
    </>
  );
}

/** A hold on the whole fleet has its own banner. */
export function ClusterHolds({ clusterId }: { clusterId: string }): ReactNode {
  const { query, pages } = usePagedQuery(HoldList, {
    filter: { clusterId, targets: ["CLUSTER", "POOL", "MACHINE"] },
  });
  if (!query.error && !query.data?.holds.totalCount) return null;
  return (
    <Loaded query={query}>
      {({ holds }) => (
        <>
          {holds.nodes.map((hold) => (
            <HoldNotice key={hold.id} hold={hold} />
          ))}
          <Pager pages={pages} of={holds} />
        </>
      )}
    </Loaded>
  );
}

export function Holds(): ReactNode {
  const { query, pages } = usePagedQuery(HoldList, {});
  return (
    <Loaded query={query}>
      {({ holds }) => (
        <>
          <Table
            rows={holds.nodes}
            keyOf={({ id }) => id}
            empty="No hold is in force."
            columns={{
              Covers: (hold) => <HoldTarget hold={hold} />,
              Why: ({ reason, actor, createdAt }) => (
                <>
                  {reason}
                  <div className="muted">
                    {actor}, <Ago at={createdAt} />
                  </div>
                </>
              ),
              Ends: ({ expiresAt }) => <Due at={expiresAt} />,
              Actions: (hold) => <LiftButton hold={hold} />,
            }}
          />
          <Pager pages={pages} of={holds} />
        </>
      )}
    </Loaded>
  );
}

export function HoldNotice({ hold }: { hold: HoldRowFragment }): ReactNode {
  return (
    <Notice tone="held" actions={<LiftButton hold={hold} />}>
      <strong>
        <HoldTarget hold={hold} /> is held
      </strong>{" "}
      by {hold.actor}: “{hold.reason}”. The hold ends <Due at={hold.expiresAt} />.
    </Notice>
  );
}
