type StorageArea = "sessionStorage" | "localStorage";

// A browser that forbids storage throws on any use of it. The console then forgets things on a reload.

export function readStored(area: StorageArea, key: string): string | null {
  try {
    return window[area].getItem(`fleetmedic.${key}`);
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
