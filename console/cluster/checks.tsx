import type { ReactNode } from "react";
import type { CheckFragment, RuleFragment } from "../api/generated/operations.ts";
import { Badge } from "../ui/badge.tsx";
import { Card, Empty } from "../ui/layout.tsx";
import { PolicyLink } from "../ui/links.tsx";
import { Table } from "../ui/table.tsx";
import { duration } from "../ui/words.ts";

export function Rules({ rules }: { rules: RuleFragment[] }): ReactNode {
  return (
    <div className="row tight">
      {rules.map(({ rule, timeoutSeconds, withinSeconds, alertOnly }, index) => (
        <span key={index} className="label">
          <code>{rule}</code> for {duration(timeoutSeconds)}
          {withinSeconds !== null && ` within ${duration(withinSeconds)}`}
          {alertOnly && ", alert only"}
        </span>
      ))}
    </div>
  );
}

function Check({ check }: { check: CheckFragment }): ReactNode {
  const { name, kind, version, origin, native, selector, rules, values } = check;
  return (
    <div className="stack tight item">
      <div className="row">
        <strong>{version === null ? `${kind} ${name}` : <PolicyLink name={name} version={version} />}</strong>
        {native && <Badge tone="warn">Native: Fleetmedic's brakes do not apply</Badge>}
      </div>
      <p className="muted">
        From {origin} · selects {selector ? <code>{selector}</code> : "every Machine"}
      </p>
      <Rules rules={rules} />
      <details>
        <summary>Each value and its origin</summary>
        <Table
          rows={values}
          empty="It sets no value."
          columns={{
            Setting: ({ path }) => <code>{path}</code>,
            Value: ({ value }) => <code>{JSON.stringify(value)}</code>,
            Origin: (value) => value.origin,
          }}
        />
      </details>
    </div>
  );
}

export function EffectiveChecks({ checks, children }: { checks: CheckFragment[]; children?: ReactNode }): ReactNode {
  return (
    <Card title="Effective checks">
      {checks.length === 0 && <Empty>No policy or native check applies.</Empty>}
      {checks.map((check) => (
        <Check key={check.kind + check.name} check={check} />
      ))}
      {children}
    </Card>
  );
}
