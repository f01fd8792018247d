import type { ReactNode } from "react";
import { Link } from "wouter";
import { request } from "../api/client.ts";
import {
  PolicyArchive,
  PolicyByName,
  PolicyDeliveries,
  type PolicyDetailFragment,
} from "../api/generated/operations.ts";
import { useQuery } from "../api/use-query.ts";
import { allows, useViewer } from "../api/viewer.ts";
import { Rules } from "../cluster/checks.tsx";
import { type Action, ActionButton, ReasonField } from "../ui/action.tsx";
import { Badge, State } from "../ui/badge.tsx";
import { Card, NotFound, Page } from "../ui/layout.tsx";
import { ClusterLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table, usePages } from "../ui/table.tsx";
import { DurationsCard } from "./durations.tsx";
import { RolloutsCard } from "./lists.tsx";
import { AdviceCard } from "./parts.tsx";
import { Versions } from "./versions.tsx";

export function PolicyPage({ name }: { name: string }): ReactNode {
  const query = useQuery(PolicyByName, { name });
  return (
    <Loaded query={query}>
      {({ healthPolicy }) => (healthPolicy ? <Policy policy={healthPolicy} /> : <NotFound what="policy" />)}
    </Loaded>
  );
}

function archiveAction({ name, latestVersion }: PolicyDetailFragment): Action {
  return {
    title: `Archive ${name}?`,
    verb: "Archive",
    danger: true,
    done: `${name} is archived.`,
    body: (
      <>
        <p>
          It goes out of force everywhere at once, and a policy that it outranked takes over. Its versions are kept.
        </p>
        <ReasonField />
      </>
    ),
    async run({ text, idempotencyKey }) {
      const input = { name, expectedVersion: latestVersion.version, note: text("reason") || null, idempotencyKey };
      return (await request(PolicyArchive, { input })).policyArchive;
    },
  };
}

function Policy({ policy }: { policy: PolicyDetailFragment }): ReactNode {
  const { name, activeVersion: active, archivedAt } = policy;
  const operates = allows(useViewer().role, "OPERATOR");
  return (
    <Page
      title={name}
      badge={
        active ? (
          <Badge tone="good">v{active.version} in force</Badge>
        ) : (
          <State value={archivedAt ? "ARCHIVED" : "NOT_IN_FORCE"} />
        )
      }
      note="HealthPolicy"
      actions={
        operates && (
          <>
            {!archivedAt && <ActionButton action={archiveAction(policy)}>Archive</ActionButton>}
            <Link className="button primary" href={`/draft?from=${encodeURIComponent(name)}`}>
              Edit, preview or replay
            </Link>
          </>
        )
      }
    >
      {active && <Rules rules={active.rules} />}
      <Versions policy={policy} operates={operates} />
      {active && <DurationsCard policy={name} rules={active.rules} />}
      <RolloutsCard policy={name} />
      <Deliveries name={name} />
      <AdviceCard policy={name} />
    </Page>
  );
}

function Deliveries({ name }: { name: string }): ReactNode {
  const pages = usePages();
  const query = useQuery(PolicyDeliveries, { name, after: pages.after });
  if (!query.error && !query.data?.nativeDeliveries.totalCount) return null;
  return (
    <Card title="Native delivery">
      <Loaded query={query}>
        {({ nativeDeliveries: deliveries }) => (
          <>
            <Table
              rows={deliveries.nodes}
              empty={null}
              columns={{
                Cluster: ({ cluster }) => <ClusterLink cluster={cluster} />,
                State: ({ state }) => <State value={state} />,
                Delivered: ({ deliveredVersion }) => (deliveredVersion === null ? "Nothing" : `v${deliveredVersion}`),
                Detail: ({ message }) => message,
              }}
            />
            <Pager pages={pages} of={deliveries} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
