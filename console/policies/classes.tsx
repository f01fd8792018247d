import type { ReactNode } from "react";
import { ClassList, type ClassPartFragment, type ClassUsesFragment } from "../api/generated/operations.ts";
import { usePagedQuery } from "../api/use-paged-query.ts";
import { Card, Code, Empty } from "../ui/layout.tsx";
import { ClusterLink, PolicyLink } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { Rules } from "../ui/rules.tsx";
import { Pager, Table } from "../ui/table.tsx";
import { count } from "../ui/words.ts";
import { PolicySection, RULE_EVENTS } from "./parts.tsx";

function Uses({ uses: { totalCount, nodes } }: { uses: ClassUsesFragment }): ReactNode {
  return (
    <>
      {totalCount}
      {nodes.map(({ cluster }, index) => (
        <div key={index}>
          <ClusterLink cluster={cluster} />
        </div>
      ))}
      {totalCount > nodes.length && "…"}
    </>
  );
}

function Defaults({ part: { defaults } }: { part: ClassPartFragment }): ReactNode {
  if (defaults.length === 0) return <span className="muted">None</span>;
  return defaults.map(({ name, version, rules }) => (
    <div key={name} className="stack tight">
      <PolicyLink name={name} version={version} />
      <Rules rules={rules} />
    </div>
  ));
}

export function ClassesPage(): ReactNode {
  const { query, pages } = usePagedQuery(ClassList, {}, RULE_EVENTS);
  return (
    <PolicySection title="Class defaults">
      <Loaded query={query}>
        {({ clusterClasses: classes }) => (
          <>
            {classes.totalCount === 0 && <Empty>No registered management cluster has a ClusterClass.</Empty>}
            {classes.nodes.map(({ name, namespace, management, clusterCount, parts }) => (
              <Card
                key={`${management}/${namespace}/${name}`}
                title={name}
                note={`ClusterClass in ${management}/${namespace} · ${count(clusterCount, "cluster")}`}
              >
                <Table
                  rows={parts}
                  empty="It has no parts."
                  columns={{
                    Part: ({ machineDeploymentClass }) => <strong>{machineDeploymentClass ?? "Control plane"}</strong>,
                    "Fleetmedic's default": (part) => <Defaults part={part} />,
                    "The class's own check": ({ healthCheck }) =>
                      healthCheck ? (
                        <details>
                          <summary>Native check</summary>
                          <Code text={JSON.stringify(healthCheck, null, 2)} />
                        </details>
                      ) : (
                        <span className="muted">None</span>
                      ),
                    Inherit: ({ inherits }) => inherits.totalCount,
                    Override: ({ overrides }) => <Uses uses={overrides} />,
                    Disable: ({ disables }) => <Uses uses={disables} />,
                  }}
                />
              </Card>
            ))}
            <Pager pages={pages} of={classes} />
          </>
        )}
      </Loaded>
    </PolicySection>
  );
}
