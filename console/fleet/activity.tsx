import type { ReactNode } from "react";
import { Link } from "wouter";
import { toneOf } from "../../src/display/tones.ts";
import { Activity, type ActivityRowFragment, type EventFilter } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { Sign } from "../ui/badge.tsx";
import { Card, Empty } from "../ui/layout.tsx";
import { ClusterLink, MachineLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager } from "../ui/table.tsx";
import { Ago } from "../ui/time.tsx";
import { words } from "../ui/words.ts";

/** A message stands by itself in a chat, but here its subject is already a link above it. */
function withoutSubject(message: string, subject = ""): string {
  return message.startsWith(`${subject}: `) ? message.slice(subject.length + 2) : message;
}

interface EntryProps {
  event: ActivityRowFragment;
  /** Whether the list is that of one cluster. */
  inCluster: boolean;
}

function Subject({ event: { machine, machineName, cluster, type }, inCluster }: EntryProps): ReactNode {
  if (machineName) {
    return (
      <>
        <MachineLink machine={machine} name={machineName} />
        {cluster && !inCluster && <span className="muted"> in {cluster.name}</span>}
      </>
    );
  }
  if (type === "ROLLOUT_HALTED") return <Link href="/rollouts">See the rollouts</Link>;
  return <ClusterLink cluster={cluster} />;
}

function Entry({ event, inCluster }: EntryProps): ReactNode {
  const { type, severity, occurredAt, message, machineName, cluster, remediation } = event;
  // A closed repair is headed by its outcome, such as "Replaced".
  const outcome = type === "REMEDIATION_CLOSED" ? remediation?.state : undefined;
  return (
    <li>
      <Sign tone={toneOf(outcome ?? severity)} />
      <span>
        <strong>{words(outcome ?? type.replace("REMEDIATION", "REPAIR"))}</strong>{" "}
        <Subject event={event} inCluster={inCluster} />
      </span>
      <span className="muted">
        <Ago at={occurredAt} />
      </span>
      <p className="clamp muted" title={message}>
        {withoutSubject(message, machineName ?? cluster?.qualifiedName.split("/").at(-1))}
      </p>
    </li>
  );
}

export function ActivityCard({ filter }: { filter: EventFilter }): ReactNode {
  const { query, pages } = usePagedQuery(Activity, { filter: { ...filter, alertsOnly: true } });
  return (
    <Card title="What Fleetmedic did">
      <Loaded query={query}>
        {({ events }) => (
          <>
            {events.nodes.length === 0 ? (
              <Empty>No repair, hold or outage so far.</Empty>
            ) : (
              <ol className="feed">
                {events.nodes.map((event) => (
                  <Entry key={event.cursor} event={event} inCluster={Boolean(filter.clusterId)} />
                ))}
              </ol>
            )}
            <Pager pages={pages} of={events} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
