import { z } from "zod";
import { DEFAULT_EXPIRY_SECONDS } from "../../core/signals/reports.ts";
import { DEFAULT_MAPPING } from "../../core/signals/subject.ts";
import { RequestError } from "../errors.ts";
import { isStorable } from "../inputs.ts";

const MAX_EXPIRY_SECONDS = 2 * 86_400;

const name = z.string().min(1).max(1024).refine(isStorable);

// They are in the URL, since that is all that an Alertmanager's configuration can add to a delivery.
const schema = z.strictObject({
  clusterLabel: name.default(DEFAULT_MAPPING.clusterLabel),
  nodeLabel: name.default(DEFAULT_MAPPING.nodeLabel),
  cluster: name.optional(),
  expireAfterSeconds: z.coerce.number().int().min(1).max(MAX_EXPIRY_SECONDS).default(DEFAULT_EXPIRY_SECONDS),
  sendResolved: z.stringbool().default(true),
});

export type DeliveryOptions = z.infer<typeof schema>;

export function readDeliveryOptions(query: unknown): DeliveryOptions {
  const parsed = schema.safeParse(query);
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map(({ path, message }) => [...path, message].join(": ").slice(0, 300));
  const known = Object.keys(schema.shape).join(", ");
  throw new RequestError("BAD_USER_INPUT", `The URL's parameters are wrong: ${causes.join("; ")}. It takes ${known}.`);
}
