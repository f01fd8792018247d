import type { ReactNode } from "react";
import { Link, useLocation } from "wouter";
import { toneOf } from "../../src/display/tones.ts";
import { AdviceList, type AdviceRowFragment, type EventType, type ScopeFragment } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { allows, useViewer } from "../api/viewer.ts";
import { Card, Empty, Notice, Page } from "../ui/layout.tsx";
import { ClusterLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager } from "../ui/table.tsx";

/** The events after which the costly queries about policies are worth repeating. */
export const RULE_EVENTS: EventType[] = [
  "POLICY_CHANGED",
  "BUDGET_CHANGED",
  "ROLLOUT_ENDED",
  "CLUSTER_ADDED",
  "CLUSTER_REMOVED",
];

const TABS = {
  "/policies": "Policies",
  "/classes": "Class defaults",
  "/rollouts": "Rollouts",
  "/replays": "Replays",
  "/signals": "Signals",
};

export function PolicySection({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const [path] = useLocation();
  const operates = allows(useViewer().role, "OPERATOR");
  return (
    <Page
      title={title}
      actions={
        operates && (
          <Link className="button primary" href="/draft">
            Write or import a policy
          </Link>
        )
      }
    >
      <nav className="tabs" aria-label="Policies">
        {Object.entries(TABS).map(([href, name]) => (
          <Link key={href} href={href} aria-current={href === path ? "page" : undefined}>
            {name}
          </Link>
        ))}
      </nav>
      {children}
    </Page>
  );
}

const DIFF_TONES: Record<string, string> = { "+": "good", "-": "bad", "@": "muted" };

export function Diff({ unified }: { unified: string }): ReactNode {
  if (!unified) return <Empty>Nothing differs.</Empty>;
  const lines = unified.trimEnd().split("\n");
  const firstHunk = Math.max(
    lines.findIndex((line) => line.startsWith("@@")),
    0,
  );
  return (
    <pre className="diff" tabIndex={0}>
      {lines.slice(firstHunk).map((line, index) => (
        <div key={index} className={DIFF_TONES[line.charAt(0)]}>
          {line}
        </div>
      ))}
    </pre>
  );
}

export function Scope({ of: { selector, clusterSelector, className } }: { of: ScopeFragment }): ReactNode {
  return (
    <>
      {selector ? (
        <>
          Machines with <code>{selector}</code>
        </>
      ) : (
        "Machines"
      )}{" "}
      in {className || clusterSelector ? "clusters" : "every cluster"}
      {className && ` of the class ${className}`}
      {clusterSelector && (
        <>
          {" "}
          with <code>{clusterSelector}</code>
        </>
      )}
      {className && ", as its default"}
    </>
  );
}

export function Progress({ share }: { share: number }): ReactNode {
  return (
    <span className="row whole">
      <progress aria-label="Progress" value={share} /> {Math.floor(share * 100)}%
    </span>
  );
}

export function AdviceNotices({ advice }: { advice: AdviceRowFragment[] }): ReactNode {
  return advice.map(({ severity, message, clusters, clusterCount }, index) => (
    <Notice key={index} tone={toneOf(severity)}>
      {message}
      <div className="row">
        {clusters.map((cluster) => (
          <ClusterLink key={cluster.id} cluster={cluster} />
        ))}
        {clusterCount > clusters.length && `and ${clusterCount - clusters.length} more`}
      </div>
    </Notice>
  ));
}

export function AdviceCard({ policy }: { policy?: string }): ReactNode {
  const { query, pages } = usePagedQuery(AdviceList, { policy }, RULE_EVENTS);
  return (
    <Card title="Advice">
      <Loaded query={query}>
        {({ advice }) => (
          <>
            {advice.totalCount === 0 && <Empty>Nothing looks wrong.</Empty>}
            <AdviceNotices advice={advice.nodes} />
            <Pager pages={pages} of={advice} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
