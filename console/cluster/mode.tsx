import { type ReactNode, useState } from "react";
import { request } from "../api/client.ts";
import { type ClusterDetailFragment, ClusterUpdate, ENUMS, type Mode } from "../api/generated/operations.ts";
import { NO_EVENTS, useQuery } from "../api/use-query.ts";
import { type Action, Problems, ReasonField } from "../ui/action.tsx";
import { MachineLines } from "../ui/condemned.tsx";
import { Notice } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { words } from "../ui/words.ts";
import { CONFIRM_HAND_BACK, HandBackOutlook } from "./guard.tsx";

export const MODE_MEANINGS: Record<Mode, string> = {
  OBSERVE: "judges, and writes nothing",
  APPROVE: "repairs once a person approves",
  ENFORCE: "repairs by itself",
};

/** A dry run of the change, whose warnings name the repairs that it would start. */
function EnforceOutlook({ id, pin }: { id: string; pin: Mode | null }): ReactNode {
  const query = useQuery(ClusterUpdate, { input: { id, mode: pin, dryRun: true } }, NO_EVENTS);
  return (
    <Loaded query={query}>
      {({ clusterUpdate: { userErrors, warnings } }) => {
        if (userErrors.length > 0) return <Problems of={userErrors} tone="warn" />;
        if (!warnings?.length) return <p>No repair would start now.</p>;
        return (
          <Notice tone="warn">
            <MachineLines lines={warnings} />
          </Notice>
        );
      }}
    </Loaded>
  );
}

function ObserveOutlook({ id, pin }: { id: string; pin: Mode | null }): ReactNode {
  const query = useQuery(ClusterUpdate, { input: { id, mode: pin, dryRun: true } }, NO_EVENTS);
  return (
    <>
      <p>Guard does not act in observe mode, so the cluster's own checks run again.</p>
      <Loaded query={query}>{({ clusterUpdate }) => <HandBackOutlook {...clusterUpdate} />}</Loaded>
    </>
  );
}

function ModeChoice({ cluster }: { cluster: ClusterDetailFragment }): ReactNode {
  const { decidedBy, inheritedMode, inheritedFrom, clusterModeName } = cluster.modeOrigin;
  const [pin, choose] = useState(decidedBy === "PIN" ? cluster.mode : null);
  const origin =
    inheritedFrom === "CLUSTER_MODE"
      ? `the ClusterMode ${clusterModeName}`
      : `the registration ${cluster.registrationName}`;
  const option = (value: Mode | null, label: ReactNode): ReactNode => (
    <label key={value} className="row whole">
      <input type="radio" name="mode" value={value ?? ""} checked={value === pin} onChange={() => choose(value)} />
      <span>{label}</span>
    </label>
  );
  return (
    <>
      {option(
        null,
        <>
          <strong>Inherit</strong>: follows {origin}
        </>,
      )}
      <p className="muted">
        That now means {inheritedMode.toLowerCase()} mode. Or pin a mode, which then stays whatever that says:
      </p>
      {ENUMS.Mode.map((choice) =>
        option(
          choice,
          <>
            <strong>{words(choice)}</strong>: {MODE_MEANINGS[choice]}
          </>,
        ),
      )}
      {(pin ?? inheritedMode) === "OBSERVE" && cluster.guard.pausedChecks.length > 0 && (
        <ObserveOutlook id={cluster.id} pin={pin} />
      )}
      {(pin ?? inheritedMode) === "ENFORCE" && cluster.mode !== "ENFORCE" && (
        <EnforceOutlook id={cluster.id} pin={pin} />
      )}
    </>
  );
}

export function modeAction(cluster: ClusterDetailFragment): Action {
  const { id, name } = cluster;
  return {
    title: `What may Fleetmedic do in ${name}?`,
    verb: "Set the mode",
    done: `The mode of ${name} is pinned.`,
    body: (
      <>
        <ModeChoice cluster={cluster} />
        <ReasonField />
      </>
    ),
    async run({ text, idempotencyKey }) {
      const chosen = ENUMS.Mode.find((choice) => choice === text("mode")) ?? null;
      const { clusterUpdate } = await request(ClusterUpdate, {
        input: {
          id,
          mode: chosen,
          confirmHandBack: text(CONFIRM_HAND_BACK) !== "",
          reason: text("reason") || null,
          idempotencyKey,
        },
      });
      return { ...clusterUpdate, said: chosen ? undefined : `${name} inherits its mode.` };
    },
  };
}
