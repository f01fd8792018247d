import type { ReactNode } from "react";
import type { PolicyDetailFragment } from "../api/generated/operations.ts";
import { Card } from "../ui/layout.tsx";
import { PolicyLink } from "../ui/links.tsx";
import { Values } from "../ui/values.tsx";

/** Where a policy's values come from, and which policies take theirs from it. */
export function FamilyCard({ policy: { activeVersion, children } }: { policy: PolicyDetailFragment }): ReactNode {
  if (!activeVersion) return null;
  const { base, values } = activeVersion;
  const unlisted = children.totalCount - children.nodes.length;
  return (
    <Card title="Values">
      {base && (
        <p>
          It extends <PolicyLink name={base.name} version={base.version} />.
        </p>
      )}
      {children.totalCount > 0 && (
        <p className="row">
          A change to it also changes:
          {children.nodes.map(({ name }) => (
            <PolicyLink key={name} name={name} />
          ))}
          {unlisted > 0 && `and ${unlisted} more`}
        </p>
      )}
      <Values values={values} />
    </Card>
  );
}
