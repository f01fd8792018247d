import type { ReactNode } from "react";
import type { CheckFragment } from "../api/generated/operations.ts";
import { Badge } from "../ui/badge.tsx";
import { Card, Empty } from "../ui/layout.tsx";
import { PolicyLink } from "../ui/links.tsx";
import { Rules } from "../ui/rules.tsx";
import { Values } from "../ui/values.tsx";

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
      <Values values={values} />
    </div>
  );
}

export function EffectiveChecks({
  checks,
  actions,
  children,
}: {
  checks: CheckFragment[];
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <Card title="Effective checks" actions={actions}>
      {checks.length === 0 && <Empty>No policy or native check applies.</Empty>}
      {checks.map((check) => (
        <Check key={check.kind + check.name} check={check} />
      ))}
      {children}
    </Card>
  );
}
