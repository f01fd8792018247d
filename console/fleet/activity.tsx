import type { ReactNode } from "react";
import { Activity, type EventFilter } from "../api/generated/operations.ts";
import { useQuery } from "../api/use-query.ts";
import { Sign, toneOf } from "../ui/badge.tsx";
import { Card, Empty } from "../ui/layout.tsx";
import { ClusterLink, MachineLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Ago } from "../ui/time.tsx";
import { words } from "../ui/words.ts";

/** A message stands by itself in a chat, but here its subject is already a link above it. */
function withoutSubject(message: string, subject = ""): string {
  return message.startsWith(`${subject}: `) ? message.slice(subject.length + 2) : message;
}

export function ActivityCard({ filter }: { filter: EventFilter }): ReactNode {
  const query = useQuery(Activity, { filter: { ...filter, alertsOnly: true }, first: 8 });
  return (
    <Card title="What Fleetmedic did">
      <Loaded query={query}>
        {({ events: { nodes } }) =>
          nodes.length === 0 ? (
            <Empty>No repair, hold or outage so far.</Empty>
          ) : (
            <ol className="feed">
              {nodes.map(({ cursor, type, severity, occurredAt, message, machine, machineName, cluster }) => (
                <li key={cursor}>
                  <Sign tone={toneOf(severity)} />
                  <span>
                    <strong>{words(type)}</strong>{" "}
                    {machineName ? (
                      <MachineLink machine={machine} name={machineName} />
                    ) : (
                      <ClusterLink cluster={cluster} />
                    )}
                  </span>
                  <span className="muted">
                    <Ago at={occurredAt} />
                  </span>
                  <p className="clamp muted" title={message}>
                    {withoutSubject(message, machineName ?? cluster?.name)}
                  </p>
                </li>
              ))}
            </ol>
          )
        }
      </Loaded>
    </Card>
  );
}
