import { distance } from "fastest-levenshtein";

/** The candidate that `word` is most likely a slip for, if any is close. */
export function likelySpelling(word: string, candidates: readonly string[]): string | null {
  let best: string | null = null;
  let bestDistance = Math.min(3, Math.ceil(word.length / 3)) + 1;
  for (const candidate of candidates) {
    const apart = distance(word.slice(0, 100).toLowerCase(), candidate.toLowerCase());
    if (apart < bestDistance) [best, bestDistance] = [candidate, apart];
  }
  return best;
}

export function didYouMean(word: unknown, candidates: readonly string[]): string | null {
  const likely = typeof word === "string" ? likelySpelling(word, candidates) : null;
  return likely === null ? null : `Did you mean ${likely}?`;
}

export function listWords(words: readonly string[], conjunction: "and" | "or"): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}
