import type { ReactNode } from "react";
import { request } from "../api/client.ts";
import { type ClusterDetailFragment, ClusterRemove, RegistrationRemove } from "../api/generated/operations.ts";
import { NO_EVENTS, useQuery } from "../api/use-query.ts";
import { allows, useViewer } from "../api/viewer.ts";
import { type Action, ActionButton, Problems, ReasonField } from "../ui/action.tsx";
import { Notice } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";

type Removal = typeof ClusterRemove;

/** A dry run, whose warnings say what would be left with no check. */
function RemovalOutlook({ operation, id }: { operation: Removal; id: string }): ReactNode {
  const query = useQuery(operation, { id, dryRun: true }, NO_EVENTS);
  return (
    <Loaded query={query}>
      {({ removal: { userErrors, warnings } }) => {
        if (userErrors.length > 0) return <Problems of={userErrors} tone="warn" />;
        if (!warnings?.length) return <p>No Machine loses its last check.</p>;
        return (
          <Notice tone="warn">
            {warnings.map((warning) => (
              <p key={warning}>{warning}</p>
            ))}
          </Notice>
        );
      }}
    </Loaded>
  );
}

function removalAction(operation: Removal, id: string, words: Pick<Action, "title" | "verb" | "done">): Action {
  return {
    ...words,
    danger: true,
    body: (
      <>
        <p>Fleetmedic withdraws the marks that no owner has acted on, and stops watching. History is kept.</p>
        <RemovalOutlook operation={operation} id={id} />
        <ReasonField />
      </>
    ),
    run: async ({ text, idempotencyKey }) =>
      (await request(operation, { id, reason: text("reason") || null, idempotencyKey })).removal,
  };
}

export function RemoveButtons({ cluster }: { cluster: ClusterDetailFragment }): ReactNode {
  const { fleetRole } = useViewer();
  const { id, name, registration, viewerRole, lifecycle } = cluster;
  if (lifecycle !== "ACTIVE" || !allows(viewerRole, "ADMIN")) return null;
  const remove = { title: `Stop following ${name}?`, verb: "Remove", done: `${name} is being removed.` };
  return (
    <div className="row">
      <ActionButton action={removalAction(ClusterRemove, id, remove)}>Remove cluster</ActionButton>
      {registration?.management && allows(fleetRole, "ADMIN") && (
        <ActionButton
          action={removalAction(RegistrationRemove, registration.id, {
            title: `Stop following ${registration.name} and all its clusters?`,
            verb: "Unregister",
            done: `${registration.name} is being removed.`,
          })}
        >
          Unregister {registration.name}
        </ActionButton>
      )}
    </div>
  );
}
