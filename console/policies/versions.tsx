import type { ReactNode } from "react";
import { Link } from "wouter";
import { request } from "../api/client.ts";
import { type PolicyDetailFragment, PolicyDiff, PolicyRollBack, PolicyVersions } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { useQuery } from "../api/use-query.ts";
import { type Action, ActionButton, ReasonField } from "../ui/action.tsx";
import { Badge, State } from "../ui/badge.tsx";
import { useKeepingFilters, useParameter } from "../ui/filters.tsx";
import { Card, Code, Empty, Notice } from "../ui/layout.tsx";
import { pathToDraft } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Ago } from "../ui/time.tsx";
import { Diff, RULE_EVENTS } from "./parts.tsx";

export function VersionDiff(variables: { name: string; from: number; to: number }): ReactNode {
  const query = useQuery(PolicyDiff, variables, RULE_EVENTS);
  return (
    <Loaded query={query}>
      {({ healthPolicy }) =>
        healthPolicy?.diff ? <Diff unified={healthPolicy.diff.unified} /> : <Empty>There is no such version.</Empty>
      }
    </Loaded>
  );
}

function rollBackAction(
  { name, activeVersion, latestVersion }: PolicyDetailFragment,
  toVersion: number,
  failure: string | null,
): Action {
  return {
    title: `Put v${toVersion} of ${name} in force?`,
    verb: "Put it in force",
    danger: true,
    done: `The content of v${toVersion} is in force.`,
    body: (
      <>
        <p>It is stored as a new version and takes effect in every cluster at once, with no waves.</p>
        {failure && (
          <Notice tone="warn">
            <strong>The last rollout of this version did not complete.</strong> {failure}
          </Notice>
        )}
        {activeVersion && <VersionDiff name={name} from={activeVersion.version} to={toVersion} />}
        <ReasonField />
      </>
    ),
    async run({ text, idempotencyKey, allowCondemned }) {
      const input = {
        name,
        toVersion,
        expectedVersion: latestVersion.version,
        note: text("reason") || null,
        allowCondemned,
        idempotencyKey,
      };
      return (await request(PolicyRollBack, { input })).policyRollBack;
    },
  };
}

function VersionChoice({
  name,
  label,
  value,
  latest,
}: {
  name: string;
  label: string;
  value: number;
  latest: number;
}): ReactNode {
  const [, set] = useParameter(name);
  return (
    <label className="row">
      {label}
      <select value={value} onChange={(event) => set(event.target.value)}>
        {Array.from({ length: latest }, (_, index) => (
          <option key={index} value={latest - index}>
            v{latest - index}
          </option>
        ))}
      </select>
    </label>
  );
}

function Comparison({ policy: { name, activeVersion, latestVersion } }: { policy: PolicyDetailFragment }): ReactNode {
  const latest = latestVersion.version;
  const to = Number.parseInt(useParameter("to")[0], 10) || latest;
  const from = Number.parseInt(useParameter("from")[0], 10) || Math.max(to - 1, 1);
  const shown = activeVersion ?? latestVersion;
  if (latest === 1)
    return (
      <Card title="Manifest">
        <Code text={shown.yaml} />
      </Card>
    );
  return (
    <Card
      title="Changes"
      actions={
        <>
          <VersionChoice name="from" label="From" value={from} latest={latest} />
          <VersionChoice name="to" label="to" value={to} latest={latest} />
        </>
      }
    >
      <VersionDiff name={name} from={from} to={to} />
      <details>
        <summary>The whole manifest of v{shown.version}</summary>
        <Code text={shown.yaml} />
      </details>
    </Card>
  );
}

export function Versions({ policy, operates }: { policy: PolicyDetailFragment; operates: boolean }): ReactNode {
  const { query, pages } = usePagedQuery(PolicyVersions, { name: policy.name });
  const keeping = useKeepingFilters();
  const active = policy.activeVersion?.version;
  function failureOf(version: number): string | null {
    const latest = query.data?.rollouts.nodes.find(({ policies }) =>
      policies.some((each) => each.name === policy.name && each.version === version),
    );
    return latest?.state === "ROLLED_BACK" ? latest.message : null;
  }
  return (
    <div className="columns even">
      <Card title="Versions">
        <Loaded query={query}>
          {({ healthPolicy }) =>
            healthPolicy && (
              <>
                <Table
                  rows={healthPolicy.versions.nodes}
                  keyOf={({ version }) => version}
                  empty={null}
                  columns={{
                    Version: ({ version }) => (
                      <>
                        {version > 1 ? (
                          <Link
                            href={keeping({ from: "", to: String(version) })}
                            state={history.state as unknown}
                            replace
                          >
                            v{version}
                          </Link>
                        ) : (
                          "v1"
                        )}{" "}
                        {version === active ? (
                          <Badge tone="good">In force</Badge>
                        ) : (
                          failureOf(version) && <State value="ROLLED_BACK" />
                        )}
                      </>
                    ),
                    Stored: ({ author, createdAt }) => (
                      <>
                        <Ago at={createdAt} /> by {author}
                      </>
                    ),
                    Note: ({ note }) => note,
                    Actions:
                      operates &&
                      (({ version }) => (
                        <div className="row tight whole end">
                          <Link
                            className="button"
                            href={pathToDraft(policy.name, version)}
                            aria-label={`Edit v${version}`}
                          >
                            Edit
                          </Link>
                          {version !== active && (
                            <ActionButton action={rollBackAction(policy, version, failureOf(version))}>
                              Put in force
                            </ActionButton>
                          )}
                        </div>
                      )),
                  }}
                />
                <Pager pages={pages} of={healthPolicy.versions} />
              </>
            )
          }
        </Loaded>
      </Card>
      <Comparison policy={policy} />
    </div>
  );
}
