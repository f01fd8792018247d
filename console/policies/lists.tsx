import type { ReactNode } from "react";
import { Link } from "wouter";
import { rolloutTitle } from "../../src/display/rollouts.ts";
import { PolicyList, ReplayList, RolloutList } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { State } from "../ui/badge.tsx";
import { ChoiceFilter, useChoice } from "../ui/filters.tsx";
import { Card } from "../ui/layout.tsx";
import { PolicyLink, pathTo } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Rules } from "../ui/rules.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Ago } from "../ui/time.tsx";
import { duration } from "../ui/words.ts";
import { AdviceCard, PolicySection, Progress, Scope } from "./parts.tsx";

export function PoliciesPage(): ReactNode {
  const archived = useChoice("show", ["ARCHIVED"]) !== null;
  const { query, pages } = usePagedQuery(PolicyList, { archived });
  return (
    <PolicySection title="Policies">
      <Card
        title="Health policies"
        actions={<ChoiceFilter name="show" label="Show" none="Current" choices={["ARCHIVED"]} />}
      >
        <Loaded query={query}>
          {({ healthPolicies: policies }) => (
            <>
              <Table
                rows={policies.nodes}
                keyOf={({ name }) => name}
                empty={
                  archived
                    ? "No policy is archived."
                    : "There is no policy that your token covers. Without one, Fleetmedic only reports what native checks find."
                }
                columns={{
                  Policy: ({ name }) => (
                    <strong>
                      <PolicyLink name={name} />
                    </strong>
                  ),
                  "In force": ({ activeVersion }) => (activeVersion ? `v${activeVersion.version}` : "No"),
                  Checks: ({ activeVersion, latestVersion }) => (
                    <div className="stack tight">
                      <p>
                        <Scope of={activeVersion ?? latestVersion} />
                      </p>
                      <Rules rules={activeVersion?.rules ?? []} />
                    </div>
                  ),
                  Latest: ({ latestVersion: { version, author, createdAt } }) => (
                    <>
                      v{version} by {author}, <Ago at={createdAt} />
                    </>
                  ),
                }}
              />
              <Pager pages={pages} of={policies} />
            </>
          )}
        </Loaded>
      </Card>
      <AdviceCard />
    </PolicySection>
  );
}

export function RolloutsCard({ policy }: { policy?: string }): ReactNode {
  const { query, pages } = usePagedQuery(RolloutList, { policy });
  return (
    <Card title={policy ? "Rollouts" : "Newest first"}>
      <Loaded query={query}>
        {({ rollouts }) => (
          <>
            <Table
              rows={rollouts.nodes}
              keyOf={({ id }) => id}
              empty="Nothing has been rolled out."
              columns={{
                Rollout: ({ id, policies }) => (
                  <Link className="name" href={pathTo("rollouts", id)}>
                    {rolloutTitle({ policies })}
                  </Link>
                ),
                State: ({ state }) => <State value={state} />,
                Progress: ({ progress }) => <Progress share={progress} />,
                Now: ({ message }) => message,
                Started: ({ startedAt, startedBy }) => (
                  <>
                    <Ago at={startedAt} /> by {startedBy}
                  </>
                ),
              }}
            />
            <Pager pages={pages} of={rollouts} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

export function RolloutsPage(): ReactNode {
  return (
    <PolicySection title="Rollouts">
      <RolloutsCard />
    </PolicySection>
  );
}

export function ReplaysPage(): ReactNode {
  const { query, pages } = usePagedQuery(ReplayList, {});
  return (
    <PolicySection title="Replays">
      <Card title="The last seven days">
        <Loaded query={query}>
          {({ replays }) => (
            <>
              <Table
                rows={replays.nodes}
                keyOf={({ id }) => id}
                empty="No draft has been replayed."
                columns={{
                  Draft: ({ id, policyNames }) => <Link href={pathTo("replays", id)}>{policyNames.join(", ")}</Link>,
                  State: ({ state }) => <State value={state} />,
                  History: ({ fromAt, toAt }) => duration((Date.parse(toAt) - Date.parse(fromAt)) / 1000),
                  Repairs: ({ summary: { added, dropped, sooner, later } }) =>
                    `${added} added, ${dropped} dropped, ${sooner} sooner, ${later} later`,
                  Started: ({ createdAt, startedBy }) => (
                    <>
                      <Ago at={createdAt} /> by {startedBy}
                    </>
                  ),
                }}
              />
              <Pager pages={pages} of={replays} />
            </>
          )}
        </Loaded>
      </Card>
    </PolicySection>
  );
}
