const MAX_TEXTS = 10_000;
const MAX_LENGTH = 200;

const texts = new Map<string, string>();

/** One copy of a text that many objects repeat, such as a condition's message. Parsing gives each its own. */
export function shared(text: string): string {
  if (text.length > MAX_LENGTH) return text;
  const known = texts.get(text);
  if (known !== undefined) return known;
  if (texts.size >= MAX_TEXTS) texts.clear();
  texts.set(text, text);
  return text;
}
