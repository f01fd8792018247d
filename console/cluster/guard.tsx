import type { ReactNode } from "react";
import { request } from "../api/client.ts";
import {
  type ClusterDetailFragment,
  GuardDisable,
  GuardEnable,
  type RepairerKind,
  type UserErrorFragment,
} from "../api/generated/operations.ts";
import { NO_EVENTS, useQuery } from "../api/use-query.ts";
import { type Action, ActionButton, Problems, ReasonField } from "../ui/action.tsx";
import { State } from "../ui/badge.tsx";
import { MachineLines } from "../ui/condemned.tsx";
import { Card, Facts, Notice } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";

export const REPAIRERS: Record<RepairerKind, string> = {
  FLEETMEDIC: "Fleetmedic",
  CLUSTER: "Its own checks",
  BOTH: "Fleetmedic and its own checks",
  NOBODY: "Nobody",
};

/** The name of the box that confirms a hand-back during an outage. */
export const CONFIRM_HAND_BACK = "confirmHandBack";

interface Props {
  cluster: ClusterDetailFragment;
}

interface DryRun {
  userErrors: UserErrorFragment[];
  warnings?: string[] | null;
}

export function GuardCard({ cluster }: Props): ReactNode {
  const { guard, repairer } = cluster;
  const toggle = guard.enabled ? (
    <ActionButton action={offAction(cluster)}>Turn guard off</ActionButton>
  ) : (
    <ActionButton action={onAction(cluster)}>Turn guard on</ActionButton>
  );
  return (
    <Card title="Who repairs" actions={guard.viewerCanChange && toggle}>
      <Facts
        of={{
          Now: (
            <>
              <strong>{REPAIRERS[repairer.who]}</strong>
              <div className="muted">{repairer.reason}</div>
            </>
          ),
          Guard: (
            <>
              <State value={guard.state} />
              <div className="muted">{guard.unsupportedReason ?? (guard.state !== "OFF" && guard.message)}</div>
            </>
          ),
          ...(guard.pausedChecks.length > 0 && { "On standby": guard.pausedChecks.join(", ") }),
        }}
      />
    </Card>
  );
}

/** What a dry run says of a hand-back. During an outage it is refused, and the box here lifts that refusal. */
export function HandBackOutlook({ userErrors, warnings }: DryRun): ReactNode {
  const [first, ...others] = userErrors;
  if (first === undefined && !warnings?.length) return <p>No Machine is overdue, so the checks mark none at once.</p>;
  if (first !== undefined && first.field !== CONFIRM_HAND_BACK) return <Problems of={userErrors} tone="warn" />;
  const lines = first ? others.map(({ message }) => message) : (warnings ?? []);
  return (
    <>
      <Notice tone={first ? "bad" : "warn"}>
        {first && <strong>The cluster has an outage, and its own checks have no brakes.</strong>}
        {lines.length > 0 && <MachineLines lines={lines} />}
      </Notice>
      {first && (
        <label className="row">
          <input type="checkbox" name={CONFIRM_HAND_BACK} required />
          Hand back during the outage
        </label>
      )}
    </>
  );
}

function OffOutlook({ id }: { id: string }): ReactNode {
  const query = useQuery(GuardDisable, { input: { target: { clusterId: id }, dryRun: true } }, NO_EVENTS);
  return <Loaded query={query}>{({ guardDisable }) => <HandBackOutlook {...guardDisable} />}</Loaded>;
}

function OnOutlook({ id }: { id: string }): ReactNode {
  const query = useQuery(GuardEnable, { input: { target: { clusterId: id }, dryRun: true } }, NO_EVENTS);
  return (
    <Loaded query={query}>
      {({ guardEnable: { userErrors, warnings } }) =>
        userErrors[0]?.field === "allowNoWatchdog" ? (
          <>
            <Notice tone="warn">
              No watchdog reports in its management cluster, so nothing would repair while Fleetmedic is down.{" "}
              <code>fleetmedic watchdog --print</code> gives the manifests for one.
            </Notice>
            <label className="row">
              <input type="checkbox" name="allowNoWatchdog" required />
              Go on without a watchdog
            </label>
          </>
        ) : (
          <Problems of={[...userErrors, ...(warnings ?? []).map((message) => ({ message }))]} tone="warn" />
        )
      }
    </Loaded>
  );
}

function onAction({ id, name }: ClusterDetailFragment): Action {
  return {
    title: `Guard ${name}?`,
    verb: "Turn guard on",
    done: `Guard is on for ${name}.`,
    body: (
      <>
        <p>Its own checks are paused, and Fleetmedic enforces the same checks under its brakes. Nothing is deleted.</p>
        <OnOutlook id={id} />
        <ReasonField />
      </>
    ),
    async run({ text, idempotencyKey }) {
      const allowNoWatchdog = text("allowNoWatchdog") !== "";
      const input = { target: { clusterId: id }, allowNoWatchdog, reason: text("reason") || null, idempotencyKey };
      return (await request(GuardEnable, { input })).guardEnable;
    },
  };
}

function offAction({ id, name }: ClusterDetailFragment): Action {
  return {
    title: `Hand ${name} back to its own checks?`,
    verb: "Turn guard off",
    danger: true,
    done: `Guard is off for ${name}.`,
    body: (
      <>
        <OffOutlook id={id} />
        <ReasonField />
      </>
    ),
    async run({ text, idempotencyKey }) {
      const confirmHandBack = text(CONFIRM_HAND_BACK) !== "";
      const input = { target: { clusterId: id }, confirmHandBack, reason: text("reason") || null, idempotencyKey };
      return (await request(GuardDisable, { input })).guardDisable;
    },
  };
}
