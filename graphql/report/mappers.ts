import type { Figures, ReportRow } from "../../src/core/report/figures.ts";
import type { ReportBucket } from "../../src/core/report/series.ts";
import type { Report, ReportPeriod } from "../../src/services/report/read.ts";
import type { HeldReplacement, HostRecord } from "../../src/store/faults/details.ts";

export type ReportSource = Report;
export type ReportPeriodSource = ReportPeriod;
export type ReportRowSource = ReportRow;
export type ReportFiguresSource = Figures;
export type ReportBucketSource = ReportBucket;
export type HostRecordSource = HostRecord;
export type HeldReplacementSource = HeldReplacement;
