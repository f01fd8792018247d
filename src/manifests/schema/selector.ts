import { z } from "zod";
import type { LabelSelector, Labels } from "../../core/model/basics.ts";
import { acrossFields, asText, DNS_SUBDOMAIN, oneOf, patterned, scalar } from "./fields.ts";

const NAME = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";
const KEY_EXPECTATION = 'a label key: up to 63 letters, digits, "-", "_" and ".", after an optional "domain/"';

export const labelKey = patterned(new RegExp(`^(${DNS_SUBDOMAIN}/)?${NAME}$`), 317, KEY_EXPECTATION);

export const labelValue = scalar(
  z.string().regex(new RegExp(`^(${NAME})?$`)),
  'a label value: up to 63 letters, digits, "-", "_" and ".", with a letter or digit at each end',
  { coerce: asText, fix: (input) => (input === null ? 'Write "" for a label whose value is empty.' : null) },
);

// The keys are checked before the record is built, which would drop one named __proto__ and so widen the selector.
export const labelsSchema: z.ZodType<Labels> = z.preprocess(
  (input, context) => {
    const keys = typeof input === "object" && input !== null && !Array.isArray(input) ? Object.keys(input) : [];
    for (const key of keys.filter((candidate) => !labelKey.safeParse(candidate).success)) {
      context.addIssue({ code: "custom", path: [key], message: `must be named by ${KEY_EXPECTATION}` });
    }
    return input;
  },
  z.record(z.string(), labelValue),
);

const requirement = z
  .strictObject({
    key: labelKey,
    operator: oneOf(["In", "NotIn", "Exists", "DoesNotExist"]),
    values: z.array(labelValue).max(10_000).optional(),
  })
  .check(
    acrossFields(({ operator, values }, report) => {
      const hasValues = Array.isArray(values) ? values.length > 0 : values !== undefined;
      if ((operator === "In" || operator === "NotIn") && !hasValues) {
        report(["values"], `must list at least one value for ${operator}`);
      }
      if ((operator === "Exists" || operator === "DoesNotExist") && hasValues) {
        report(["values"], `must be absent for ${operator}`, "Remove it, or use In or NotIn.");
      }
    }),
  );

export const selectorSchema: z.ZodType<LabelSelector> = z.strictObject({
  matchLabels: labelsSchema.optional().describe("Labels that must all be present, with these values."),
  matchExpressions: z.array(requirement).max(100).optional().describe("Requirements that must all hold."),
});

export function selectsEverything({ matchLabels = {}, matchExpressions = [] }: LabelSelector): boolean {
  return Object.keys(matchLabels).length === 0 && matchExpressions.length === 0;
}
