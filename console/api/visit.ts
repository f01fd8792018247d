import { navigate, useLocationProperty } from "wouter/use-browser-location";

// What belongs to one entry of the browser's history, and so comes back with Back or a reload.

export function recall(key: string): string | null {
  const value: unknown = (history.state as Record<string, unknown> | null)?.[key];
  return typeof value === "string" ? value : null;
}

export function remember(key: string, value: string): void {
  navigate(location.href, { replace: true, state: { ...(history.state as object | null), [key]: value } });
}

export function useRecalled(key: string): string | null {
  return useLocationProperty(() => recall(key));
}
