/**
 * A pure function of two values that keeps its latest answer. The Machines of a pool are judged in a row, and
 * ask the same; and a text that is joined afresh must also be hashed afresh wherever it is a key.
 */
export function keepingLast<A, B, Answer>(work: (a: A, b: B) => Answer): (a: A, b: B) => Answer {
  let last: { a: A; b: B; answer: Answer } | null = null;
  return (a, b) => {
    if (last === null || last.a !== a || last.b !== b) last = { a, b, answer: work(a, b) };
    return last.answer;
  };
}
