import type { ReactNode } from "react";
import { type Tone, toneOf } from "../../src/display/tones.ts";
import { words } from "./words.ts";

const SIGNS: Record<Tone, string> = { bad: "✕", warn: "▲", held: "II", unknown: "?", busy: "↻", good: "✓", plain: "–" };

export function Sign({ tone }: { tone: Tone }): ReactNode {
  return (
    <span className={`sign ${tone}`} aria-hidden="true">
      {SIGNS[tone]}
    </span>
  );
}

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <span className={`badge ${tone}`}>
      <Sign tone={tone} />
      {children}
    </span>
  );
}

export function State({ value }: { value: string }): ReactNode {
  return <Badge tone={toneOf(value)}>{words(value)}</Badge>;
}
