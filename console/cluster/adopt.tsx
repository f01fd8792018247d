import type { ReactNode } from "react";
import { request } from "../api/client.ts";
import { ChecksAdopt, type ClusterDetailFragment } from "../api/generated/operations.ts";
import { allows } from "../api/viewer.ts";
import { resultOfApplying } from "../policies/draft-actions.tsx";
import { type Action, ActionButton, ReasonField } from "../ui/action.tsx";
import { MODE_MEANINGS } from "./mode.tsx";

export function AdoptButton({ cluster }: { cluster: ClusterDetailFragment }): ReactNode {
  const { id, name, mode, viewerRole, effectiveChecks } = cluster;
  // A check of the cluster's own has no version.
  if (!allows(viewerRole, "OPERATOR") || effectiveChecks.every(({ version }) => version !== null)) return null;
  const action: Action = {
    title: `Import the checks of ${name} as policies?`,
    verb: "Import",
    danger: mode === "ENFORCE",
    done: "The checks are stored as policies.",
    body: (
      <>
        <p>
          Each becomes a policy for this cluster alone, in force at once. In its present mode, Fleetmedic{" "}
          {MODE_MEANINGS[mode]}.
        </p>
        <p>The cluster's own checks stay as they are, and go on acting until you pause or delete them.</p>
        <ReasonField />
      </>
    ),
    async run({ text, idempotencyKey, allowCondemned }) {
      const input = { clusterId: id, note: text("reason") || null, allowCondemned, idempotencyKey };
      return resultOfApplying((await request(ChecksAdopt, { input })).clusterChecksAdopt);
    },
  };
  return <ActionButton action={action}>Import its own checks</ActionButton>;
}
