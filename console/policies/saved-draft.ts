import { useState } from "react";
import type { DraftCheckQuery, ExpectedVersionInput, PolicyPreviewInput } from "../api/generated/operations.ts";
import { readStored, writeStored } from "../api/storage.ts";
import { useViewer } from "../api/viewer.ts";

/** All that a person has put into the editor. */
export interface DraftFields {
  content: string;
  variables: string;
  cluster: string;
  /** The stored version that the person has seen of each object, by `DraftTarget.key`. Any other must be new. */
  seen: Record<string, number>;
}

/** A policy or a budget that a draft would store. */
export interface DraftTarget {
  key: string;
  kind: "policy" | "budget";
  name: string;
  storedVersion: number;
  seenVersion: number;
}

export function targetsOf(
  { policies, budgets }: DraftCheckQuery["draftCheck"],
  seen: DraftFields["seen"],
): DraftTarget[] {
  return (
    [
      ["policy", policies],
      ["budget", budgets],
    ] as const
  ).flatMap(([kind, objects]) =>
    (objects ?? []).map((each) => {
      const key = `${kind}/${each.name}`;
      return { ...each, key, kind, seenVersion: seen[key] ?? 0 };
    }),
  );
}

export function expectationOf({ kind, name, seenVersion }: DraftTarget): ExpectedVersionInput {
  return { [kind]: name, version: seenVersion };
}

export function isImported(content: string): boolean {
  return /apiVersion"?:\s*["']?(?!fleetmedic\/)\w/.test(content);
}

export function sourceOf({ content, variables, cluster }: DraftFields): PolicyPreviewInput {
  return {
    files: [{ name: "draft.yaml", content }],
    variables: [...variables.matchAll(/^\s*([^=\s]+)=(.*)$/gm)].map(([, name = "", value = ""]) => ({ name, value })),
    scope: isImported(content) && cluster.trim() ? { cluster: cluster.trim() } : null,
  };
}

export interface SavedDraft {
  fields: DraftFields;
  /** Whether it holds work that is stored nowhere else. */
  edited: boolean;
  /** Whether that work is from an earlier visit. */
  restored: boolean;
  edit: (change: Partial<DraftFields>) => void;
  forget: () => void;
}

function parse(stored: string | null): Partial<DraftFields> | null {
  try {
    return JSON.parse(stored ?? "null") as Partial<DraftFields> | null;
  } catch {
    return null;
  }
}

/**
 * Each edit is kept for this tab, so that two tabs keep two drafts, and for the device, so that the last one outlasts
 * its tab. A draft belongs to whoever is signed in.
 */
export function useSavedDraft(subject: string, fresh: DraftFields): SavedDraft {
  const slot = `draft/${JSON.stringify([useViewer().name, subject])}`;
  const [draft, setDraft] = useState(() => {
    const saved = parse(readStored("sessionStorage", slot) ?? readStored("localStorage", slot));
    return { fields: { ...fresh, ...saved }, edited: saved !== null, restored: saved !== null };
  });
  return {
    ...draft,
    edit(change): void {
      const fields = { ...draft.fields, ...change };
      setDraft({ ...draft, fields, edited: true });
      writeStored("sessionStorage", slot, JSON.stringify(fields));
      writeStored("localStorage", slot, JSON.stringify(fields));
    },
    forget(): void {
      writeStored("sessionStorage", slot, null);
      // The device's copy may be another tab's by now.
      if (readStored("localStorage", slot) === JSON.stringify(draft.fields)) writeStored("localStorage", slot, null);
    },
  };
}
