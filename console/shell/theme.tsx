import type { ReactNode } from "react";
import { Signal, useSignal } from "../api/signal.ts";
import { readStored, writeStored } from "../api/storage.ts";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

/** The theme in effect. A canvas follows it, since it cannot take its colours from the style sheet. */
export const theme = new Signal<"light" | "dark">("light");
const choice = new Signal(readStored("localStorage", "theme") ?? "system");

function applyTheme(): void {
  const dark = choice.get() === "dark" || (choice.get() !== "light" && systemIsDark.matches);
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  theme.set(dark ? "dark" : "light");
}

export function restoreTheme(): void {
  applyTheme();
  choice.listen(applyTheme);
  systemIsDark.addEventListener("change", applyTheme);
}

export function ThemeChoice(): ReactNode {
  function choose(value: string): void {
    writeStored("localStorage", "theme", value);
    choice.set(value);
  }
  return (
    <select aria-label="Theme" value={useSignal(choice)} onChange={(event) => choose(event.target.value)}>
      <option value="system">Auto theme</option>
      <option value="light">Light</option>
      <option value="dark">Dark</option>
    </select>
  );
}
