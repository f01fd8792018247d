type Place = "sessionStorage" | "localStorage";

// A browser that forbids storage throws on any use of it. The console then forgets things on a reload.

export function recall(place: Place, key: string): string | null {
  try {
    return window[place].getItem(`fleetmedic.${key}`);
  } catch {
    return null;
  }
}

export function remember(place: Place, key: string, value: string | null): void {
  try {
    if (value === null) window[place].removeItem(`fleetmedic.${key}`);
    else window[place].setItem(`fleetmedic.${key}`, value);
  } catch (error) {
    console.warn(`Cannot store the ${key}.`, error);
  }
}
