import type { ReactNode } from "react";
import { Link } from "wouter";
import { request } from "../api/client.ts";
import { PolicyArchive, PolicyByName, type PolicyDetailFragment } from "../api/generated/operations.ts";
import { useQuery } from "../api/use-query.ts";
import { type Action, ActionButton, ReasonField } from "../ui/action.tsx";
import { Badge, State } from "../ui/badge.tsx";
import { NotFound, Page } from "../ui/layout.tsx";
import { pathToDraft } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Rules } from "../ui/rules.tsx";
import { DeliveriesCard } from "./deliveries.tsx";
import { DurationsCard } from "./durations.tsx";
import { FamilyCard } from "./family.tsx";
import { RolloutsCard } from "./lists.tsx";
import { AdviceCard, Scope } from "./parts.tsx";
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
    async run({ text, idempotencyKey, allowCondemned }) {
      const input = {
        name,
        expectedVersion: latestVersion.version,
        note: text("reason") || null,
        allowCondemned,
        idempotencyKey,
      };
      return (await request(PolicyArchive, { input })).policyArchive;
    },
  };
}

function Policy({ policy }: { policy: PolicyDetailFragment }): ReactNode {
  const { name, activeVersion: active, archivedAt, viewerCanEdit: operates } = policy;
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
      note={
        <>
          HealthPolicy for <Scope of={active ?? policy.latestVersion} />
        </>
      }
      actions={
        operates && (
          <>
            {!archivedAt && <ActionButton action={archiveAction(policy)}>Archive</ActionButton>}
            <Link className="button primary" href={pathToDraft(name)}>
              Edit, preview or replay
            </Link>
          </>
        )
      }
    >
      {active && <Rules rules={active.rules} />}
      <FamilyCard policy={policy} />
      <DeliveriesCard policy={name} />
      <Versions policy={policy} operates={operates} />
      {active && <DurationsCard policy={name} rules={active.rules} />}
      <RolloutsCard policy={name} />
      <AdviceCard policy={name} />
    </Page>
  );
}
