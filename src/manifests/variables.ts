// clusterctl's variables: ${V}, ${ V }, ${V:=default}, ${V=default} and ${V:-default}. Defaults may nest.

export type Variables = Readonly<Record<string, string>>;

const OPENING = /\$\{ *([A-Za-z_]\w*) *(\}|:=|:-|=)/y;
const SPECIAL = /\$\$\{|\$\{|\}|\n/g;

/** Stands where a variable has no value, so that it matters only if a field that we use holds it. */
function unsetMark(name: string): string {
  return `FLEETMEDIC_UNSET_${name}_UNSET`;
}

const UNSET_MARK = /FLEETMEDIC_UNSET_(\w{1,256}?)_UNSET/g;

export function unsetVariablesIn(text: string): string[] {
  return [...text.matchAll(UNSET_MARK)].flatMap((match) => match[1] ?? []);
}

/** Shows unset variables as they were written. */
export function unmark(text: string): string {
  return text.replace(UNSET_MARK, (_mark, name: string) => `\${${name}}`);
}

/** Writes "${" so that `substitute` gives it back. */
export function escapeVariables(text: string): string {
  return text.replaceAll("${", () => "$${");
}

interface OpenDefault {
  name: string;
  /** Where its opening stands in the output. The default follows. */
  at: number;
}

function valueOf(variables: Variables, name: string): string | undefined {
  return Object.hasOwn(variables, name) ? variables[name] : undefined;
}

/** The most characters that the variables' values would add to a text, found without building the result. */
export function expansionOf(text: string, variables: Variables): number {
  let characters = 0;
  for (const [, name = ""] of text.matchAll(new RegExp(OPENING, "g")))
    characters += valueOf(variables, name)?.length ?? 0;
  return characters;
}

export function substitute(text: string, variables: Variables): string {
  const lookUp = (name: string): string | undefined => valueOf(variables, name);
  const output: string[] = [];
  const open: OpenDefault[] = [];
  let done = 0;
  for (const { 0: token, index } of text.matchAll(SPECIAL)) {
    if (index < done) continue;
    OPENING.lastIndex = index;
    const [written = token, name, operator] = (token === "${" && OPENING.exec(text)) || [];
    output.push(text.slice(done, index));
    done = index + written.length;

    const closed = token === "}" ? open.pop() : undefined;
    if (closed) {
      // As in clusterctl, an empty value takes the default too.
      const value = lookUp(closed.name) ?? "";
      if (value !== "") output.length = closed.at + 1;
      output[closed.at] = value;
    } else if (name === undefined) {
      // A default that is still open at the end of its line stays as it was written.
      if (token === "\n") open.length = 0;
      output.push(token === "$${" ? "${" : token);
    } else if (operator === "}") {
      output.push(lookUp(name) ?? unsetMark(name));
    } else {
      open.push({ name, at: output.length });
      output.push(written);
    }
  }
  return output.join("") + text.slice(done);
}
