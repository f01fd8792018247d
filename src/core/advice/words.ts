export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** "a", "a and b", "a, b, c and 2 more". */
export function listed(names: readonly string[], shown = 3): string {
  const parts = names.length > shown ? [...names.slice(0, shown), `${names.length - shown} more`] : names;
  return parts.length < 2 ? parts.join("") : `${parts.slice(0, -1).join(", ")} and ${parts.at(-1)}`;
}
