import { type ReactNode, useState } from "react";
import { messageOf, request } from "../api/client.ts";
import { ManifestsApply, PolicyPreview, type PolicyPreviewInput } from "../api/generated/operations.ts";
import { Problems } from "../ui/action.tsx";
import { ANY_NUMBER } from "../ui/condemned.tsx";
import { Card, Empty, Loading } from "../ui/layout.tsx";
import { PreviewResults, type Previewed } from "./preview.tsx";

export type Trial =
  { kind: "none" | "running" } | { kind: "failed"; message: string } | ({ kind: "done"; of: string } & Previewed);

export function useTrial(source: PolicyPreviewInput): { trial: Trial; preview: () => Promise<void> } {
  const [trial, setTrial] = useState<Trial>({ kind: "none" });
  async function preview(): Promise<void> {
    if (trial.kind === "running") return;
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
  return { trial, preview };
}

export function PreviewCard({ trial, source }: { trial: Trial; source: PolicyPreviewInput }): ReactNode {
  return (
    <Card title="Preview">
      {trial.kind === "none" && (
        <Empty>Preview shows what this draft would change in the fleet as it is now. It stores nothing.</Empty>
      )}
      {trial.kind === "running" && <Loading>Judging the fleet with this draft…</Loading>}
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
  );
}
