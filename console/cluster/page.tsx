import type { ReactNode } from "react";
import { Link } from "wouter";
import { ClusterById, type ClusterDetailFragment } from "../api/generated/operations.ts";
import { useQuery } from "../api/use-query.ts";
import { allows } from "../api/viewer.ts";
import { ActivityCard } from "../fleet/activity.tsx";
import { ClusterTrouble } from "../fleet/clusters.tsx";
import { Machines, TROUBLED } from "../machine/list.tsx";
import { holdAction } from "../remediations/hold-dialog.tsx";
import { ClusterHolds } from "../remediations/holds.tsx";
import { Repairs } from "../remediations/repairs.tsx";
import { ActionButton } from "../ui/action.tsx";
import { State } from "../ui/badge.tsx";
import { CountsBar, HealthyCount } from "../ui/counts.tsx";
import { TextFilter, useParameter } from "../ui/filters.tsx";
import { Card, Empty, Facts, LabelList, NotFound, Notice, Page } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Table } from "../ui/table.tsx";
import { Ago } from "../ui/time.tsx";
import { duration, words } from "../ui/words.ts";
import { AdoptButton } from "./adopt.tsx";
import { EffectiveChecks } from "./checks.tsx";
import { Unchecked } from "./coverage.tsx";
import { GuardCard } from "./guard.tsx";
import { MODE_MEANINGS, modeAction } from "./mode.tsx";
import { RemoveButtons } from "./remove.tsx";

interface Props {
  cluster: ClusterDetailFragment;
}

export function ClusterPage({ id }: { id: string }): ReactNode {
  const query = useQuery(ClusterById, { id });
  return (
    <Loaded query={query}>
      {({
        clusters: {
          nodes: [cluster],
        },
      }) => (cluster ? <Cluster cluster={cluster} /> : <NotFound what="cluster" />)}
    </Loaded>
  );
}

function Cluster({ cluster }: Props): ReactNode {
  const { id, name, lifecycle, viewerRole } = cluster;
  const active = lifecycle === "ACTIVE";
  const known = cluster.connection.state === "CONNECTED" || cluster.counts.total > 0;
  return (
    <Page
      title={name}
      badge={<State value={active ? cluster.health : lifecycle} />}
      note={`Cluster ${cluster.qualifiedName}`}
      actions={
        active && (
          <>
            {allows(viewerRole, "ADMIN") && <ActionButton action={modeAction(cluster)}>Change mode</ActionButton>}
            {allows(viewerRole, "OPERATOR") && (
              <ActionButton action={holdAction(name, { clusterId: id })}>Hold repairs</ActionButton>
            )}
          </>
        )
      }
    >
      {active && <ClusterTrouble cluster={cluster} />}
      <ClusterHolds clusterId={id} />
      {cluster.paused && <Notice tone="held">Its Cluster object is paused, so nothing in it is repaired.</Notice>}
      {cluster.problems.map(({ kind, name, message }) => (
        <Notice key={kind + name} tone="warn">
          {kind} {name} cannot be read: {message}
        </Notice>
      ))}
      <div className="columns">
        <div className="stack">
          {known ? (
            <>
              <ClusterMachines cluster={cluster} />
              <Groups cluster={cluster} />
              <EffectiveChecks checks={cluster.effectiveChecks} actions={active && <AdoptButton cluster={cluster} />}>
                <Table
                  rows={cluster.classUses}
                  empty={null}
                  columns={{
                    Part: ({ machineDeployment }) => machineDeployment ?? "Control plane",
                    ClusterClass: ({ className }) => <Link href="/classes">{className}</Link>,
                    "Class default": ({ relation }) => words(relation),
                  }}
                />
              </EffectiveChecks>
            </>
          ) : (
            <Card title="Machines">
              <Empty>
                {lifecycle === "REMOVED"
                  ? "The cluster was removed, so its Machines are no longer followed."
                  : "Its Machines and checks are not known until it can be read."}
              </Empty>
            </Card>
          )}
          <Card title="Repairs">
            <Repairs filter={{ clusterId: id }} empty="This cluster has had no repair." />
          </Card>
        </div>
        <div className="stack">
          {active && <GuardCard cluster={cluster} />}
          <Connection cluster={cluster} />
          <ActivityCard filter={{ clusterId: id }} />
        </div>
      </div>
    </Page>
  );
}

function Connection({ cluster }: Props): ReactNode {
  const { connection, mode, method } = cluster;
  return (
    <Card title="Connection" actions={<State value={cluster.lifecycle === "REMOVED" ? "REMOVED" : connection.state} />}>
      <Facts
        of={{
          "Data from": <Ago at={connection.observedAt} />,
          Read: method === "WATCH" ? "By watch" : `Every ${duration(cluster.pollIntervalSeconds)}`,
          Provider: words(cluster.provider),
          Worker: cluster.worker?.hostname ?? "None",
          Mode: (
            <>
              {words(mode)}: {MODE_MEANINGS[mode]}
              <div className="muted">{cluster.modeOrigin.message}</div>
            </>
          ),
        }}
      />
      <LabelList labels={cluster.labels} />
      <RemoveButtons cluster={cluster} />
    </Card>
  );
}

function ClusterMachines({ cluster: { id, counts } }: Props): ReactNode {
  const [pool] = useParameter("pool");
  const [zone] = useParameter("zone");
  const [search] = useParameter("q");
  const [show] = useParameter("show");
  const narrowed = Boolean(pool || zone || search || show);
  const filter = {
    clusterId: id,
    pool: pool || null,
    zone: zone || null,
    search: search.trim() || null,
    states: narrowed ? null : [...TROUBLED, "UNKNOWN" as const],
  };
  const others = counts.skipped + counts.unchecked;
  return (
    <Card
      title="Machines"
      note={
        narrowed && (
          <>
            {pool ? `In pool ${pool}` : zone ? `In zone ${zone}` : "In any state"} ·{" "}
            <Link href={location.pathname}>Show only problems</Link>
          </>
        )
      }
      actions={<TextFilter name="q" label="Search Machines" placeholder="Search Machines" />}
    >
      <Machines filter={filter} empty={narrowed ? "No Machine matches." : null} />
      {!narrowed && <Unchecked counts={counts} within={{ clusterId: id }} />}
      {!narrowed && (
        <p className="folded">
          <HealthyCount healthy={counts.healthy} />
          {others > 0 && `, and ${others} not checked`}. <Link href="?show=all">Show all</Link>
        </p>
      )}
    </Card>
  );
}

function GroupLink({ kind, name }: { kind: "pool" | "zone"; name: string | null }): ReactNode {
  if (name === null) return <span className="muted">No {kind}</span>;
  return (
    <Link className="name" href={`?${kind}=${encodeURIComponent(name)}`} onClick={() => scrollTo(0, 0)}>
      {name}
    </Link>
  );
}

function Groups({ cluster: { id, name: clusterName, pools, zones, viewerRole } }: Props): ReactNode {
  return (
    <div className="columns even">
      <Card title="Pools">
        <Table
          rows={pools}
          keyOf={({ name }) => name ?? ""}
          empty="It has no Machines."
          columns={{
            Pool: ({ name }) => <GroupLink kind="pool" name={name} />,
            Machines: ({ counts }) => <CountsBar counts={counts} />,
            Actions:
              allows(viewerRole, "OPERATOR") &&
              (({ name }) =>
                name !== null && (
                  <ActionButton action={holdAction(`pool ${name} in ${clusterName}`, { clusterId: id, pool: name })}>
                    Hold
                  </ActionButton>
                )),
          }}
        />
      </Card>
      <Card title="Zones">
        <Table
          rows={zones}
          keyOf={({ name }) => name ?? ""}
          empty="It has no Machines."
          columns={{
            Zone: ({ name, outage }) => (
              <>
                <GroupLink kind="zone" name={name} /> {outage && <State value="OUTAGE" />}
              </>
            ),
            Machines: ({ counts }) => <CountsBar counts={counts} />,
          }}
        />
      </Card>
    </div>
  );
}
