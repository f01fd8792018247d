import { type ReactNode, useState } from "react";
import type { ReportData } from "../../src/display/report.ts";
import { reportCsv, reportMarkdown, reportObject } from "../../src/display/report-files.ts";
import { messageOf, request } from "../api/client.ts";
import { WholeReport } from "../api/generated/operations.ts";
import type { ReportChoices } from "./choices.tsx";

const FORMATS: [name: string, extension: string, write: (report: ReportData, by: string) => string][] = [
  ["CSV", "csv", reportCsv],
  ["Markdown", "md", reportMarkdown],
  ["JSON", "json", (report, by) => JSON.stringify(reportObject(report, by), null, 2)],
];

/** The page lists only the first groups, so each file is asked for afresh, with all of them. */
export function Downloads({ variables, keyName }: ReportChoices): ReactNode {
  const [error, setError] = useState<string | null>(null);
  async function download([, extension, write]: (typeof FORMATS)[number]): Promise<void> {
    const { report } = await request(WholeReport, { ...variables, rows: 10_000, listed: 500 });
    const href = URL.createObjectURL(new Blob([write(report, keyName)]));
    const name = `fleetmedic-report-${report.current.untilAt.slice(0, 10)}.${extension}`;
    Object.assign(document.createElement("a"), { href, download: name }).click();
    URL.revokeObjectURL(href);
    setError(null);
  }
  return (
    <div className="row">
      <span className="muted">Download as</span>
      {FORMATS.map((format) => (
        <button
          key={format[0]}
          type="button"
          onClick={() => void download(format).catch((cause: unknown) => setError(messageOf(cause)))}
        >
          {format[0]}
        </button>
      ))}
      {error && <span role="alert">{error}</span>}
    </div>
  );
}
