import { type ReactNode, useState } from "react";
import { messageOf, request } from "../api/client.ts";
import { type ExpectedVersionInput, ManifestsApply, PolicyByName, PolicyPreview } from "../api/generated/operations.ts";
import { readStored, writeStored } from "../api/storage.ts";
import { useQuery } from "../api/use-query.ts";
import { allows, useViewer } from "../api/viewer.ts";
import { ActionButton, Field, Problems } from "../ui/action.tsx";
import { useParameter } from "../ui/filters.tsx";
import { ANY_NUMBER } from "../ui/condemned.tsx";
import { Card, Empty, NotFound, Page } from "../ui/layout.tsx";
import { Loaded } from "../ui/loaded.tsx";
import { applyAction, type Draft, replayAction, rolloutAction } from "./draft-actions.tsx";
import { RULE_EVENTS } from "./parts.tsx";
import { PreviewResults, type Previewed } from "./preview.tsx";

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

type DraftCheck =
  { kind: "none" | "running" } | { kind: "failed"; message: string } | ({ kind: "done"; of: string } & Previewed);

export function DraftPage(): ReactNode {
  const [from] = useParameter("from");
  if (!allows(useViewer().role, "OPERATOR")) {
    return (
      <Page title="Draft">
        <Empty>Writing and previewing policies takes the operator role.</Empty>
      </Page>
    );
  }
  return from ? <DraftFrom key={from} name={from} /> : <Editor original={STARTER} from={null} />;
}

function DraftFrom({ name }: { name: string }): ReactNode {
  const query = useQuery(PolicyByName, { name }, RULE_EVENTS);
  return (
    <Loaded query={query}>
      {({ healthPolicy: policy }) =>
        policy ? (
          <Editor
            original={(policy.activeVersion ?? policy.latestVersion).yaml}
            from={{ policy: name, version: policy.latestVersion.version }}
          />
        ) : (
          <NotFound what="policy" />
        )
      }
    </Loaded>
  );
}

function variablesOf(text: string): { name: string; value: string }[] {
  return [...text.matchAll(/^\s*([^=\s]+)=(.*)$/gm)].map(([, name = "", value = ""]) => ({ name, value }));
}

function Editor({ original, from }: { original: string; from: ExpectedVersionInput | null }): ReactNode {
  // The base stays the version that the text came from, even if a newer one is stored meanwhile.
  const [base] = useState(from);
  const slot = `draft/${base?.policy ?? ""}/${base?.version ?? 0}`;
  const [content, setContent] = useState(() => readStored("sessionStorage", slot) ?? original);
  const [variables, setVariables] = useState("");
  const [cluster, setCluster] = useState("");
  const imported = /apiVersion"?:\s*"?(?!fleetmedic\/)\w/.test(content);
  const scope = imported && cluster.trim() ? { cluster: cluster.trim() } : null;
  const [trial, setTrial] = useState<DraftCheck>({ kind: "none" });
  const source = { files: [{ name: "draft.yaml", content }], variables: variablesOf(variables), scope };
  const draft: Draft = { source, base, onStored: () => writeStored("sessionStorage", slot, null) };

  function edit(text: string): void {
    setContent(text);
    writeStored("sessionStorage", slot, text);
  }

  async function preview(): Promise<void> {
    setTrial({ kind: "running" });
    try {
      const { manifestsApply: applied } = await request(ManifestsApply, {
        input: { ...source, dryRun: true, allowCondemned: ANY_NUMBER },
      });
      // A draft that cannot be applied now, as during a rollout, can still be judged.
      const judged =
        applied.policies?.length !== 0 ? (await request(PolicyPreview, { input: source })).policyPreview : null;
      setTrial({ kind: "done", of: JSON.stringify(source), applied, judged });
    } catch (error) {
      setTrial({ kind: "failed", message: messageOf(error) });
    }
  }

  return (
    <Page
      title={base ? `Draft of ${base.policy}` : "Draft"}
      note="A HealthPolicy or RemediationBudget, or a check of Cluster API, Gardener or medik8s to import."
      actions={
        <>
          <button
            type="button"
            className="primary"
            aria-disabled={trial.kind === "running"}
            onClick={() => trial.kind !== "running" && void preview()}
          >
            Preview
          </button>
          <ActionButton action={replayAction(draft)}>Replay</ActionButton>
          <ActionButton action={rolloutAction(draft)}>Roll out</ActionButton>
          <ActionButton action={applyAction(draft)}>Apply at once</ActionButton>
        </>
      }
    >
      <div className="columns narrow-first">
        <Card
          title="Manifest"
          actions={
            content !== original && (
              <button type="button" onClick={() => edit(original)}>
                Discard edits
              </button>
            )
          }
        >
          <textarea
            aria-label="YAML"
            rows={24}
            wrap="off"
            spellCheck={false}
            value={content}
            onChange={(event) => edit(event.target.value)}
          />
          {content.includes("${") && (
            <Field label="Variables, one NAME=value on each line">
              <textarea
                rows={3}
                spellCheck={false}
                value={variables}
                onChange={(event) => setVariables(event.target.value)}
              />
            </Field>
          )}
          {imported && (
            <Field label="Cluster, for a check that names none">
              <input spellCheck={false} value={cluster} onChange={(event) => setCluster(event.target.value)} />
            </Field>
          )}
          <Field label="Or load a file">
            <input
              type="file"
              onChange={(event) =>
                void event.target.files?.[0]
                  ?.text()
                  .then(edit, (error: unknown) => setTrial({ kind: "failed", message: messageOf(error) }))
              }
            />
          </Field>
        </Card>
        <Card title="Preview">
          {trial.kind === "none" && (
            <Empty>Preview shows what this draft would change in the fleet as it is now. It stores nothing.</Empty>
          )}
          {trial.kind === "running" && (
            <p className="empty loading" role="status">
              Judging the fleet with this draft…
            </p>
          )}
          {trial.kind === "failed" && <Problems of={[trial]} />}
          {trial.kind === "done" && (
            <>
              {trial.of !== JSON.stringify(source) && (
                <Problems tone="warn" of={[{ message: "The draft has changed since this preview." }]} />
              )}
              <PreviewResults applied={trial.applied} judged={trial.judged} />
            </>
          )}
        </Card>
      </div>
    </Page>
  );
}
