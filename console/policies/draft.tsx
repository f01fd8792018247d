import type { ReactNode } from "react";
import { Link } from "wouter";
import { DraftOrigin } from "../api/generated/operations.ts";
import { useQuery } from "../api/use-query.ts";
import { allows, useViewer } from "../api/viewer.ts";
import { useParameter } from "../ui/filters.tsx";
import { Empty, NotFound, Notice, Page } from "../ui/layout.tsx";
import { pathToDraft } from "../ui/links.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { DraftEditor } from "./draft-editor.tsx";
import { RULE_EVENTS } from "./parts.tsx";

const STARTER = `apiVersion: fleetmedic/v1
kind: HealthPolicy
metadata:
  name: my-policy
spec:
  selector:
    matchExpressions:
      - { key: cluster.x-k8s.io/control-plane, operator: DoesNotExist }
  checks:
    unhealthyNodeConditions:
      - { type: Ready, status: "False", timeoutSeconds: 300 }
      - { type: Ready, status: Unknown, timeoutSeconds: 300 }
`;

const BLANK = { content: STARTER, variables: "", cluster: "", seen: {} };

export function DraftPage(): ReactNode {
  const [from] = useParameter("from");
  const [version] = useParameter("version");
  if (!allows(useViewer().role, "OPERATOR")) {
    return (
      <Page title="Draft">
        <Empty>Writing and previewing policies takes the operator role.</Empty>
      </Page>
    );
  }
  if (!from) return <DraftEditor title="Draft" subject="" fresh={BLANK} />;
  if (!/^\d{0,9}$/.test(version)) return <NotFound what="version" />;
  return <DraftFrom key={`${from} ${version}`} name={from} version={Number(version)} />;
}

/** From one version, or with 0 from the one in force. */
function DraftFrom({ name, version }: { name: string; version: number }): ReactNode {
  const query = useQuery(DraftOrigin, { name, version }, RULE_EVENTS);
  return (
    <Loaded query={query}>
      {({ healthPolicy: policy }) => {
        if (!policy) return <NotFound what="policy" />;
        const { asked, activeVersion: active, latestVersion: latest } = policy;
        const origin = version === 0 ? (active ?? latest) : asked;
        if (!origin) return <NotFound what="version" />;
        const fresh = { ...BLANK, content: origin.yaml, seen: { [`policy/${name}`]: latest.version } };
        const subject = version === 0 ? name : `${name} v${version}`;
        return (
          <DraftEditor title={`Draft of ${subject}`} subject={subject} fresh={fresh}>
            {version === 0 && origin.version !== latest.version && (
              <Notice tone="plain">
                v{origin.version} is in force, and v{latest.version} is newer.{" "}
                <Link href={pathToDraft(name, latest.version)}>Edit v{latest.version} instead</Link>
              </Notice>
            )}
          </DraftEditor>
        );
      }}
    </Loaded>
  );
}
