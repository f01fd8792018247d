import type { ReactNode } from "react";
import { request } from "../api/client.ts";
import { type ClusterRefFragment, DeliveryRestore, ENUMS, PolicyDeliveries } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { allows } from "../api/viewer.ts";
import { type Action, ActionButton } from "../ui/action.tsx";
import { State } from "../ui/badge.tsx";
import { ChoiceFilter, useChoice } from "../ui/filters.tsx";
import { Card } from "../ui/layout.tsx";
import { ClusterLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";

function restoreAction(policy: string, { id, name }: ClusterRefFragment): Action {
  return {
    title: `Write ${policy} to ${name} again?`,
    verb: "Write it again",
    danger: true,
    done: `${policy} will be written to ${name} again.`,
    body: <p>The edits that others have made there are discarded.</p>,
    run: async ({ idempotencyKey }) =>
      (await request(DeliveryRestore, { input: { policy, clusterId: id, idempotencyKey } })).nativeDeliveryRestore,
  };
}

export function DeliveriesCard({ policy }: { policy: string }): ReactNode {
  const chosen = useChoice("delivery", ENUMS.NativeDeliveryState);
  const { query, pages } = usePagedQuery(PolicyDeliveries, { name: policy, states: chosen && [chosen] });
  if (!chosen && !query.error && !query.data?.nativeDeliveries.totalCount) return null;
  return (
    <Card
      title="Native delivery"
      note="Cluster API enforces this policy, so Fleetmedic's brakes and holds do not stop it."
      actions={<ChoiceFilter name="delivery" label="Delivery" none="Any state" choices={ENUMS.NativeDeliveryState} />}
    >
      <Loaded query={query}>
        {({ nativeDeliveries: deliveries }) => (
          <>
            <Table
              rows={deliveries.nodes}
              keyOf={({ cluster }) => cluster?.id ?? ""}
              empty="No delivery is in that state."
              columns={{
                Cluster: ({ cluster }) => <ClusterLink cluster={cluster} />,
                State: ({ state }) => <State value={state} />,
                Delivered: ({ deliveredVersion }) => (deliveredVersion === null ? "Nothing" : `v${deliveredVersion}`),
                Detail: ({ message }) => message,
                Actions: ({ state, cluster }) =>
                  (state === "DRIFTED" || state === "CONFLICT") &&
                  cluster &&
                  allows(cluster.viewerRole, "ADMIN") && (
                    <ActionButton action={restoreAction(policy, cluster)}>Restore</ActionButton>
                  ),
              }}
            />
            <Pager pages={pages} of={deliveries} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
