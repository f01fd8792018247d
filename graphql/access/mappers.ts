import type { Caller } from "../../src/services/caller.ts";
import type { AuditEntry } from "../../src/store/audit.ts";
import type { AccessToken } from "../../src/store/tokens.ts";

export type AccessTokenSource = AccessToken;
export type AuditEntrySource = AuditEntry;
export type ViewerSource = Caller;
