import type { ReactNode } from "react";
import { request } from "../api/client.ts";
import { BudgetList, BudgetReset, BudgetTrips, type EventType } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { useQuery } from "../api/use-query.ts";
import { allows, useViewer } from "../api/viewer.ts";
import { Machines } from "../machine/list.tsx";
import { type Action, ActionButton, ReasonField } from "../ui/action.tsx";
import { Badge, State } from "../ui/badge.tsx";
import { Card } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { Ago } from "../ui/time.tsx";
import { count, duration } from "../ui/words.ts";

function resetAction(name: string, waiting: number): Action {
  return {
    title: `Reset the budget ${name}?`,
    verb: "Reset the budget",
    danger: true,
    done: `The budget ${name} is reset.`,
    body: (
      <>
        <p>
          It forgets what it has spent. {count(waiting, "Machine waits", "Machines wait")} for it, and may be repaired
          at once.
        </p>
        <ReasonField />
      </>
    ),
    run: async ({ text, idempotencyKey }) =>
      (await request(BudgetReset, { input: { name, reason: text("reason") || null, idempotencyKey } })).budgetReset,
  };
}

const TRIP_EVENTS: EventType[] = ["BUDGET_TRIPPED", "BUDGET_RELEASED", "BUDGET_CHANGED"];

/** What a person should see before resetting one: why it ran out, and which Machines would be repaired. */
export function TrippedBudgets(): ReactNode {
  const budgets = useQuery(BudgetTrips, {}, TRIP_EVENTS).data?.remediationBudgets.nodes ?? [];
  return budgets.map(
    ({ name, trippedAt, tripMessage }) =>
      trippedAt && (
        <Card
          key={name}
          title={`Held by the budget ${name}`}
          note={
            <>
              It tripped <Ago at={trippedAt} />. {tripMessage}
            </>
          }
        >
          <Machines filter={{ budget: name }} empty="It holds no Machine now." />
        </Card>
      ),
  );
}

export function Budgets(): ReactNode {
  const operates = allows(useViewer().role, "OPERATOR");
  const { query, pages } = usePagedQuery(BudgetList, {});
  return (
    <Loaded query={query}>
      {({ remediationBudgets: budgets }) => (
        <>
          <Table
            rows={budgets.nodes}
            keyOf={({ name }) => name}
            empty="No budget is confined to your clusters. Wider ones may still apply."
            columns={{
              Budget: ({ name, builtIn, machineCount }) => (
                <>
                  <strong>{name}</strong>
                  <div className="muted">
                    {builtIn && "built in · "}
                    {count(machineCount, "Machine")}
                  </div>
                </>
              ),
              State: ({ enabled, tripped, waiting }) => (
                <>
                  {enabled && !tripped ? (
                    <Badge tone="good">Open</Badge>
                  ) : (
                    <State value={tripped ? "TRIPPED" : "OFF"} />
                  )}
                  {waiting > 0 && <div className="muted">{waiting} waiting</div>}
                </>
              ),
              Spent: ({ enabled, spent, limit, windowSeconds }) =>
                enabled && (
                  <>
                    <progress aria-label="Spent" value={spent} max={Math.max(limit, 1)} />
                    <div>
                      {spent} of {limit} in {duration(windowSeconds)}
                    </div>
                  </>
                ),
              Actions:
                operates &&
                (({ name, spent, tripped, waiting }) =>
                  (tripped || spent > 0) && <ActionButton action={resetAction(name, waiting)}>Reset</ActionButton>),
            }}
          />
          <Pager pages={pages} of={budgets} />
        </>
      )}
    </Loaded>
  );
}
