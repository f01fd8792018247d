import { type ReactNode, useEffect, useRef, useState } from "react";
import { messageOf } from "../api/client.ts";
import { DraftCheck, ManifestSchema } from "../api/generated/operations.ts";
import { NO_EVENTS, useQuery } from "../api/use-query.ts";
import type { JsonSchema } from "../editor/schema.ts";
import { type EditorHandle, type Mark, YamlEditor } from "../editor/yaml-editor.tsx";
import { type Action, ActionButton, Field, type Problem, Problems, problemText } from "../ui/action.tsx";
import { Card, Notice, Page } from "../ui/layout.tsx";
import { applyAction, type Draft, replayAction, rolloutAction } from "./draft-actions.tsx";
import { PreviewCard, useTrial } from "./draft-preview.tsx";
import { Conflict, effectOf, isConflict } from "./draft-targets.tsx";
import { RULE_EVENTS } from "./parts.tsx";
import { type DraftFields, isImported, sourceOf, targetsOf, useSavedDraft } from "./saved-draft.ts";

const TYPING_MS = 600;

interface Props {
  title: string;
  /** What the draft began from. Each has a draft of its own. */
  subject: string;
  fresh: DraftFields;
  /** Shown above the editor. */
  children?: ReactNode;
}

export function DraftEditor(props: Props): ReactNode {
  const [discards, setDiscards] = useState(0);
  return <Editor key={discards} {...props} onDiscarded={() => setDiscards(discards + 1)} />;
}

/** The value as it was when typing last paused. */
function useSettled<Value>(value: Value): Value {
  const [settled, settle] = useState(value);
  useEffect(() => {
    const pause = setTimeout(() => settle(value), TYPING_MS);
    return () => clearTimeout(pause);
  }, [value]);
  return settled;
}

function marksOf(problems: Problem[], severity: Mark["severity"]): Mark[] {
  return problems.flatMap((problem) =>
    problem.line ? { line: problem.line, severity, message: problemText(problem) } : [],
  );
}

function discardAction(discard: () => void): Action {
  return {
    title: "Discard this draft?",
    verb: "Discard the draft",
    danger: true,
    done: "The draft is discarded.",
    body: <p>Your edits are stored nowhere else.</p>,
    run() {
      discard();
      return Promise.resolve({ userErrors: [] });
    },
  };
}

function Editor({ title, subject, fresh, children, onDiscarded }: Props & { onDiscarded: () => void }): ReactNode {
  const { fields, edited, restored, edit, forget } = useSavedDraft(subject, fresh);
  const editor = useRef<EditorHandle>(null);
  const source = sourceOf(fields);
  const { trial, preview } = useTrial(source);
  const [fileProblem, setFileProblem] = useState<string | null>(null);
  const schema = useQuery(ManifestSchema, {}, NO_EVENTS).data?.manifestSchema as JsonSchema | undefined;

  const settled = useSettled(fields);
  const check = useQuery(DraftCheck, { input: sourceOf(settled) }, RULE_EVENTS);
  const checked = check.data?.draftCheck;
  const current = checked && !check.loading && settled === fields;
  const [errors, warnings] = [checked?.userErrors ?? [], checked?.warnings ?? []];
  const previewed = trial.kind === "done" && trial.of === JSON.stringify(source) ? trial.applied.userErrors : [];
  const marks = [...marksOf(errors.length > 0 ? errors : previewed, "error"), ...marksOf(warnings, "warning")];
  const targets = checked ? targetsOf(checked, fields.seen) : [];
  const draft: Draft = { source, seen: fields.seen, onStored: forget };

  function load(file: File | undefined): void {
    setFileProblem(null);
    file?.text().then(
      (text) => editor.current?.replaceAll(text),
      (error: unknown) => setFileProblem(messageOf(error)),
    );
  }

  function discard(): void {
    forget();
    onDiscarded();
  }

  return (
    <Page
      title={title}
      note="A HealthPolicy or RemediationBudget, or a check of Cluster API, Gardener or medik8s to import."
      actions={
        <>
          <button
            type="button"
            className="primary"
            aria-disabled={trial.kind === "running"}
            onClick={() => void preview()}
          >
            Preview
          </button>
          <ActionButton action={replayAction(draft)}>Replay</ActionButton>
          <ActionButton action={rolloutAction(draft)}>Roll out</ActionButton>
          <ActionButton action={applyAction(draft)}>Apply at once</ActionButton>
        </>
      }
    >
      {children}
      {restored && <Notice tone="plain">This is the draft that you left here. It is not in force.</Notice>}
      <div className="columns even">
        <Card
          title="Manifest"
          note="Ctrl+Space lists what can be written at the cursor."
          actions={edited && <ActionButton action={discardAction(discard)}>Discard edits</ActionButton>}
        >
          <YamlEditor
            ref={editor}
            initialText={fields.content}
            onChange={(content) => edit({ content })}
            marks={current ? marks : null}
            schema={schema ?? null}
          />
          <div className="stack tight" aria-busy={!current}>
            <Problems of={errors} onLine={(line) => editor.current?.goToLine(line)} />
            <Problems of={warnings} tone="warn" onLine={(line) => editor.current?.goToLine(line)} />
            {check.error && <Problems of={[{ message: `The draft cannot be checked. ${check.error}` }]} />}
            {targets.filter(isConflict).map((target) => (
              <Conflict
                key={target.key}
                target={target}
                onAccept={() => edit({ seen: { ...fields.seen, [target.key]: target.storedVersion } })}
              />
            ))}
            <p className="muted">{effectOf(targets)}</p>
          </div>
          {fields.content.includes("${") && (
            <Field label="Variables, one NAME=value on each line">
              <textarea
                rows={3}
                spellCheck={false}
                value={fields.variables}
                onChange={(event) => edit({ variables: event.target.value })}
              />
            </Field>
          )}
          {isImported(fields.content) && (
            <Field label="Cluster, for a check that names none">
              <input
                spellCheck={false}
                value={fields.cluster}
                onChange={(event) => edit({ cluster: event.target.value })}
              />
            </Field>
          )}
          <Field label="Or load a file">
            <input type="file" onChange={(event) => load(event.target.files?.[0])} />
          </Field>
          {fileProblem && <Problems of={[{ message: fileProblem }]} />}
        </Card>
        <PreviewCard trial={trial} source={source} />
      </div>
    </Page>
  );
}
