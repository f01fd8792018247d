type StorageArea = "sessionStorage" | "localStorage";

// A browser that forbids storage throws on any use of it. The console then forgets things on a reload.

export function readStored(area: StorageArea, key: string): string | null {
  try {
    return window[area].getItem(`fleetmedic.${key}`);
  } catch {
    return null;
  }
}

/** Null too for text that is not JSON. */
// oxlint-disable-next-line typescript/no-unnecessary-type-parameters
export function readStoredJson<Value>(area: StorageArea, key: string): Value | null {
  try {
    return JSON.parse(readStored(area, key) ?? "null") as Value | null;
  } catch {
    return null;
  }
}

export function writeStored(area: StorageArea, key: string, value: string | null): void {
  try {
    if (value === null) window[area].removeItem(`fleetmedic.${key}`);
    else window[area].setItem(`fleetmedic.${key}`, value);
  } catch (error) {
    console.warn(`Cannot store the ${key}.`, error);
  }
}
