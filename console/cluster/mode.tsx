import { type ReactNode, useState } from "react";
import { request } from "../api/client.ts";
import { type ClusterDetailFragment, ClusterUpdate, ENUMS, type Mode } from "../api/generated/operations.ts";
import { NO_EVENTS, useQuery } from "../api/use-query.ts";
import { type Action, Problems, ReasonField } from "../ui/action.tsx";
import { MachineLines } from "../ui/condemned.tsx";
import { Notice } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { words } from "../ui/words.ts";

export const MODE_MEANINGS: Record<Mode, string> = {
  OBSERVE: "judges, and writes nothing",
  APPROVE: "repairs once a person approves",
  ENFORCE: "repairs by itself",
};

/** A dry run of the change, whose warnings name the repairs that it would start. */
function EnforceOutlook({ id }: { id: string }): ReactNode {
  const query = useQuery(ClusterUpdate, { input: { id, mode: "ENFORCE", dryRun: true } }, NO_EVENTS);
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

function ModeChoice({ id, mode }: Pick<ClusterDetailFragment, "id" | "mode">): ReactNode {
  const [chosen, choose] = useState(mode);
  return (
    <>
      {ENUMS.Mode.map((choice) => (
        <label key={choice} className="row">
          <input type="radio" name="mode" value={choice} checked={choice === chosen} onChange={() => choose(choice)} />
          <span>
            <strong>{words(choice)}</strong>: {MODE_MEANINGS[choice]}
          </span>
        </label>
      ))}
      {chosen === "ENFORCE" && mode !== "ENFORCE" && <EnforceOutlook id={id} />}
    </>
  );
}

export function modeAction({ id, name, mode }: ClusterDetailFragment): Action {
  return {
    title: `What may Fleetmedic do in ${name}?`,
    verb: "Set the mode",
    done: `The mode of ${name} is set.`,
    body: (
      <>
        <ModeChoice id={id} mode={mode} />
        <ReasonField />
      </>
    ),
    async run({ text, idempotencyKey }) {
      const chosen = ENUMS.Mode.find((choice) => choice === text("mode"));
      return (
        await request(ClusterUpdate, { input: { id, mode: chosen, reason: text("reason") || null, idempotencyKey } })
      ).clusterUpdate;
    },
  };
}
