import { type ReactNode, useEffect, useId, useRef, useState } from "react";
import { useLocation } from "wouter";
import { messageOf } from "../api/client.ts";
import type { UserErrorFragment } from "../api/generated/operations.ts";
import { change } from "../api/live.ts";
import { Signal, useSignal } from "../api/signal.ts";
import { ALLOW_CONDEMNED, CondemnedRefusal } from "./condemned.tsx";
import { Notice } from "./layout.tsx";
import { sentence } from "./words.ts";

export interface Submission {
  /** A field's text, trimmed. */
  text: (name: string) => string;
  /** The same for a repeat of the same form, so that trying again after a lost answer changes nothing twice. */
  idempotencyKey: string;
  /** Set once a person has seen the Machines that an edit would condemn, and has allowed it. */
  allowCondemned: number | undefined;
}

export interface ActionResult {
  userErrors: UserErrorFragment[];
  warnings?: string[] | null;
  /** In place of the action's `done`. */
  said?: string;
}

/** A change that a person confirms in a dialog. */
export interface Action {
  title: string;
  verb: string;
  danger?: boolean;
  /** What will happen, and the form's fields. */
  body: ReactNode;
  done: string;
  run: (submission: Submission) => Promise<ActionResult>;
}

interface Toast {
  tone: "good" | "warn" | "bad";
  text: string;
}

const TOAST_MS = 8000;

// Outside the rows that open them, so that a live update can neither close a dialog nor change what it is about.
const pending = new Signal<Action | null>(null);

export function ActionButton({
  action,
  look,
  children,
}: {
  action: Action;
  look?: "primary" | "danger";
  children: ReactNode;
}): ReactNode {
  return (
    <button type="button" className={look} aria-haspopup="dialog" onClick={() => pending.set(action)}>
      {children}
    </button>
  );
}

export function ActionHost(): ReactNode {
  const action = useSignal(pending);
  const [path] = useLocation();
  // State and not a signal, so that it ends with the sign-in, as does any answer that is still to come.
  const [toast, setToast] = useState<Toast | null>(null);
  useEffect(() => {
    const close = (): void => pending.set(null);
    addEventListener("popstate", close);
    return () => {
      removeEventListener("popstate", close);
      close();
    };
  }, [path]);
  useEffect(() => {
    const fading = toast?.tone === "good" ? setTimeout(() => setToast(null), TOAST_MS) : undefined;
    return () => clearTimeout(fading);
  }, [toast]);
  return (
    <>
      {action && <Dialog action={action} announce={setToast} />}
      <div className="toast" role="status">
        {toast && (
          <Notice
            tone={toast.tone}
            actions={
              <button type="button" onClick={() => setToast(null)}>
                Dismiss
              </button>
            }
          >
            {toast.text}
          </Notice>
        )}
      </div>
    </>
  );
}

/** `crypto.randomUUID` is missing on pages served over plain HTTP. */
function newKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** It stays open while its change is on its way. If the page is left meanwhile, a toast gives the result. */
function Dialog({ action, announce }: { action: Action; announce: (toast: Toast) => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const key = useRef(newKey());
  const working = useRef(false);
  const titleId = useId();
  const [busy, setBusy] = useState(false);
  const [problems, setProblems] = useState<Problem[]>([]);
  useEffect(() => dialog.current?.showModal(), []);

  function refuse(reasons: Problem[]): void {
    if (dialog.current) setProblems(reasons);
    else announce({ tone: "bad", text: `“${action.verb}” failed. ${sentence(reasons[0]?.message ?? "")}` });
  }

  async function submit(form: FormData): Promise<void> {
    working.current = true;
    setBusy(true);
    try {
      const text = (name: string): string => {
        const value = form.get(name);
        return typeof value === "string" ? value.trim() : "";
      };
      const allowCondemned = Number(text(ALLOW_CONDEMNED)) || undefined;
      const { userErrors, warnings, said } = await action.run({ text, idempotencyKey: key.current, allowCondemned });
      key.current = newKey();
      if (userErrors.length > 0) return refuse(userErrors);
      announce({
        tone: warnings?.length ? "warn" : "good",
        text: [said ?? action.done, ...(warnings ?? [])].join(" "),
      });
      dialog.current?.close();
    } catch (error) {
      refuse([{ message: messageOf(error) }]);
    } finally {
      working.current = false;
      setBusy(false);
      change.set("OWN");
    }
  }

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      // A browser honours a refusal of Escape only once, so the dialog is opened again.
      onCancel={(event) => busy && event.preventDefault()}
      onClose={({ currentTarget }) => (working.current ? currentTarget.showModal() : pending.set(null))}
    >
      <form
        className="stack"
        onChange={() => (key.current = newKey())}
        onSubmit={(event) => {
          event.preventDefault();
          if (!working.current) void submit(new FormData(event.currentTarget));
        }}
      >
        <h2 id={titleId}>{action.title}</h2>
        {action.body}
        {problems[0]?.condemnedCount ? <CondemnedRefusal errors={problems} /> : <Problems of={problems} />}
        <div className="row end">
          <button type="button" disabled={busy} onClick={() => dialog.current?.close()}>
            Go back
          </button>
          <button type="submit" className={action.danger ? "danger" : "primary"} aria-disabled={busy}>
            {busy ? "Working…" : action.verb}
          </button>
        </div>
      </form>
    </dialog>
  );
}

export type Problem = Partial<UserErrorFragment> & { message: string };

/** The service words some fixes for the CLI's options, which the draft has fields for. */
function fixForConsole(fix: string): string {
  return fix
    .replace(/^Pass --set (\S+)\.$/, "Add $1 under Variables.")
    .replace("Pass --cluster NAME", "Name a cluster below the manifest");
}

export function problemText({ message, fix }: Problem): string {
  return fix ? `${sentence(message)} ${fixForConsole(fix)}` : sentence(message);
}

export function Problems({
  of,
  tone = "bad",
  onLine,
}: {
  of: Problem[];
  tone?: "bad" | "warn";
  onLine?: (line: number) => void;
}): ReactNode {
  return of.map(({ line, field, ...problem }, index) => (
    <div key={index} role="alert">
      <Notice tone={tone}>
        {line && (
          <>
            {onLine ? (
              <button type="button" className="link" onClick={() => onLine(line)}>
                Line {line}
              </button>
            ) : (
              `Line ${line}`
            )}
            : {field && <code>{field} </code>}
          </>
        )}
        {problemText(problem)}
      </Notice>
    </div>
  ));
}

export function Field({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function ReasonField({ required = false }: { required?: boolean }): ReactNode {
  return (
    <Field label={required ? "Reason" : "Reason (optional)"}>
      <input name="reason" required={required} autoComplete="off" />
    </Field>
  );
}
