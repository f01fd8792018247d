import { type ReactNode, useEffect, useState } from "react";
import { useSearchParams } from "wouter";
import { words } from "./words.ts";

const TYPING_MS = 250;

/** One value of the address's query. Empty means absent. */
export function useParameter(name: string): [string, (value: string) => void] {
  const [parameters, setParameters] = useSearchParams();
  function set(value: string): void {
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParameters(next, { replace: true, state: history.state as unknown });
  }
  return [parameters.get(name) ?? "", set];
}

/** Makes links that keep the present filters, but for the changes. An empty value drops one. */
export function useKeepingFilters(): (changes: Record<string, string>) => string {
  const [parameters] = useSearchParams();
  return (changes) => {
    const kept = Object.entries({ ...Object.fromEntries(parameters), ...changes }).filter(([, value]) => value);
    return kept.length > 0 ? `${location.pathname}?${new URLSearchParams(kept)}` : location.pathname;
  };
}

/** Null unless the address holds one of the choices. */
export function useChoice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | null {
  const [value] = useParameter(name);
  return choices.find((choice) => choice.toLowerCase() === value.toLowerCase()) ?? null;
}

export function TextFilter({
  name,
  label,
  placeholder,
}: {
  name: string;
  label: string;
  placeholder: string;
}): ReactNode {
  const [value, set] = useParameter(name);
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => {
    if (typed === null) return;
    const pause = setTimeout(() => {
      set(typed);
      setTyped(null);
    }, TYPING_MS);
    return () => clearTimeout(pause);
  }, [typed]);
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={placeholder}
      spellCheck={false}
      value={typed ?? value}
      onChange={(event) => setTyped(event.target.value)}
    />
  );
}

interface ChoiceProps {
  name: string;
  label: string;
  /** What no choice means. */
  none: string;
  choices: readonly string[];
}

export function ChoiceFilter({ name, label, none, choices }: ChoiceProps): ReactNode {
  const [, set] = useParameter(name);
  const chosen = useChoice(name, choices);
  return (
    <select aria-label={label} value={chosen?.toLowerCase() ?? ""} onChange={(event) => set(event.target.value)}>
      <option value="">{none}</option>
      {choices.map((choice) => (
        <option key={choice} value={choice.toLowerCase()}>
          {words(choice)}
        </option>
      ))}
    </select>
  );
}
