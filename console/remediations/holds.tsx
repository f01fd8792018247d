import type { ReactNode } from "react";
import { LIFTER_LABELS } from "../../src/display/holds.ts";
import { request } from "../api/client.ts";
import { HoldLift, HoldList, type HoldRowFragment } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { type Action, ActionButton, ReasonField } from "../ui/action.tsx";
import { Badge } from "../ui/badge.tsx";
import { Notice } from "../ui/layout.tsx";
import { ClusterLink, MachineLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Ago, Due } from "../ui/time.tsx";

export function LiftButton({ hold }: { hold: HoldRowFragment }): ReactNode {
  const { viewerCanLift, liftableBy, machine, pool, cluster } = hold;
  if (!viewerCanLift) {
    return liftableBy === "OPERATOR" ? null : <span className="muted">Lifting takes: {LIFTER_LABELS[liftableBy]}</span>;
  }
  const place = [...narrowingOf(hold), machine?.name ?? pool, cluster?.name ?? clustersOf(hold)]
    .filter(Boolean)
    .join(" in ");
  const action: Action = {
    title: `Lift the hold on ${place}?`,
    verb: "Lift the hold",
    done: "The hold is lifted.",
    body: (
      <>
        <p>
          {hold.actor} placed it: “{hold.reason}”.{" "}
          {hold.active ? "Repairs that only this hold stops will start at once." : "It has yet to start, and will not."}
        </p>
        <ReasonField />
      </>
    ),
    run: async ({ text, idempotencyKey }) =>
      (await request(HoldLift, { input: { id: hold.id, reason: text("reason") || null, idempotencyKey } })).holdLift,
  };
  return <ActionButton action={action}>Lift</ActionButton>;
}

function narrowingOf({ selector, zone }: HoldRowFragment): string[] {
  return [...(selector ? [`each Machine with ${selector}`] : []), ...(zone ? [`zone ${zone}`] : [])];
}

function clustersOf({ clusterSelector }: HoldRowFragment): string {
  return clusterSelector ? `each cluster with ${clusterSelector}` : "the whole fleet";
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function HoldTarget({ hold }: { hold: HoldRowFragment }): ReactNode {
  const { cluster, pool, machine } = hold;
  if (!cluster) return <strong>{capitalised([...narrowingOf(hold), clustersOf(hold)].join(" in "))}</strong>;
  const parts = [...narrowingOf(hold), ...(pool ? [`pool ${pool}`] : [])];
  return (
    <>
      {machine && (
        <>
          <MachineLink machine={machine} name={machine.name} /> in{" "}
        </>
      )}
      {parts.length > 0 && capitalised(`${parts.join(" in ")} in `)}
      <ClusterLink cluster={cluster} />
    </>
  );
}

/** A hold on the whole fleet has its own banner. */
export function ClusterHolds({ clusterId }: { clusterId: string }): ReactNode {
  const { query, pages } = usePagedQuery(HoldList, {
    filter: { clusterId, targets: ["CLUSTER", "POOL", "MACHINE", "SELECTION"] },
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
              Why: ({ reason, actor, createdAt, silence }) => (
                <>
                  {reason} {silence && <Badge tone="held">Silences alerts</Badge>}
                  <div className="muted">
                    {actor}, <Ago at={createdAt} />
                  </div>
                </>
              ),
              When: ({ active, startsAt, expiresAt }) => (
                <>
                  {!active && (
                    <div>
                      Starts <Due at={startsAt} />
                    </div>
                  )}
                  Ends <Due at={expiresAt} />
                </>
              ),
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
        <HoldTarget hold={hold} /> {hold.active ? "is held" : "will be held"}
      </strong>{" "}
      by {hold.actor}: “{hold.reason}”. The hold{" "}
      {!hold.active && (
        <>
          starts <Due at={hold.startsAt} /> and{" "}
        </>
      )}
      ends <Due at={hold.expiresAt} />.{hold.silence && " It silences the alerts that it explains."}
    </Notice>
  );
}
