/** An error or a warning about a manifest. `message` continues the sentence that `field` begins. */
export interface Problem {
  file: string | null;
  line: number | null;
  field: string | null;
  message: string;
  /** The likely remedy, as a sentence. */
  fix: string | null;
}

export function fileProblem(file: string | null, line: number | null, message: string, fix: string | null): Problem {
  return { file, line, field: null, message, fix };
}

export function formatProblem({ file, line, field, message, fix }: Problem): string {
  const place = file !== null && line !== null ? `${file}:${line}` : file;
  const sentence = [place, field, message].filter((part) => part !== null).join(": ");
  return fix === null ? `${sentence}.` : `${sentence}. ${fix}`;
}

export class ManifestError extends Error {
  override readonly name = "ManifestError";

  constructor(readonly problems: Problem[]) {
    super(problems.map(formatProblem).join("\n"));
  }
}

export function refusal(file: string, line: number | null, message: string, fix: string | null = null): ManifestError {
  return new ManifestError([fileProblem(file, line, message, fix)]);
}
