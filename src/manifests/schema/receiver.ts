import { z } from "zod";
import type { LabelSelector } from "../../core/model/basics.ts";
import { EVENT_IS_ALERT, type EventType, SEVERITIES, type Severity } from "../../core/model/event.ts";
import { acrossFields, anyCase, flag, objectName } from "./fields.ts";
import { selectorSchema } from "./selector.ts";

export const RECEIVER_FORMATS = ["Webhook", "Slack", "Alertmanager"] as const;

/** Where a receiver is, as its manifest says it. It holds no secret. */
export interface DeclaredTarget {
  url?: string;
  secretRef?: { name: string };
}

export interface ReceiverSpec extends DeclaredTarget {
  kind: (typeof RECEIVER_FORMATS)[number];
  filter?: { types?: EventType[]; severities?: Severity[]; clusterSelector?: LabelSelector };
  paused?: boolean;
}

const SECRET_FIX = "Put it in a secret on the server, and name that in secretRef.";

/** Its errors never quote the value, which may be a secret that was written here by mistake. */
function unquoted<T>(proper: z.ZodType<T>, message: string): z.ZodType<T> {
  return z.preprocess((input, context) => {
    if (!proper.safeParse(input).success) context.addIssue({ code: "custom", message, params: { fix: SECRET_FIX } });
    return input;
  }, proper);
}

const plainUrl = unquoted(
  z
    .string()
    .max(2000, { abort: true })
    .regex(/^https?:\/\/[^\s@?#]+$/)
    .refine((text) => URL.canParse(text)),
  "must be an http:// or https:// address with no user, password or query",
);

const secretRef = z.preprocess(
  (input, context) => {
    if (typeof input !== "object") context.addIssue({ code: "custom", message: "must be a map with a name" });
    return input;
  },
  z.strictObject({ name: unquoted(objectName, 'must name a secret, in lower-case letters, digits, "-" and "."') }),
);

function nonEmptyList<Item>(item: z.ZodType<Item>): z.ZodOptional<z.ZodArray<z.ZodType<Item>>> {
  return z.array(item).min(1).max(100).optional();
}

const EVENT_TYPES = Object.keys(EVENT_IS_ALERT).filter((type): type is EventType => type in EVENT_IS_ALERT);

/** What people write in place of a reference. */
export const SECRET_FIELDS = ["authorization", "signingSecret", "token", "password"];
export const SECRET_IN_MANIFEST = { message: "is a secret, which a manifest must not hold", fix: SECRET_FIX };

export const receiverSpecSchema: z.ZodType<ReceiverSpec> = z
  .strictObject({
    kind: anyCase(RECEIVER_FORMATS).describe("The format in which events are sent."),
    secretRef: secretRef.optional().describe("A secret on the server that holds its url and credentials."),
    url: plainUrl.optional().describe("Only for an Alertmanager that needs no credentials."),
    filter: z
      .strictObject({
        types: nonEmptyList(anyCase(EVENT_TYPES)).describe("Absent: the alerts."),
        severities: nonEmptyList(anyCase(SEVERITIES)).describe("Absent: all."),
        clusterSelector: selectorSchema.optional().describe("Absent: all clusters, and events that are about none."),
      })
      .optional(),
    paused: flag.optional().describe("Keeps its deliveries waiting."),
  })
  .check(
    acrossFields(({ kind, url, secretRef: reference }, report) => {
      if (url === undefined && reference === undefined) {
        report(["secretRef"], "is required", "Name the secret on the server that holds the receiver's url.");
      } else if (url !== undefined && reference !== undefined) {
        // Otherwise whoever may edit a manifest could have a secret's credentials sent to a host of their own.
        report(["url"], "cannot be given with secretRef", "The secret holds the url, beside its credentials.");
      } else if (url !== undefined && (kind === "Slack" || kind === "Webhook")) {
        report(["url"], SECRET_IN_MANIFEST.message, SECRET_FIX);
      }
    }),
  );
