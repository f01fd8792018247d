import {
  defaultFieldResolver,
  type GraphQLField,
  type GraphQLFieldResolver,
  type GraphQLSchema,
  getDirectiveValues,
  isIntrospectionType,
  isObjectType,
} from "graphql";
import { z } from "zod";
import { ROLES, requireFleetRole, requireRole } from "../src/services/caller.ts";
import { RequestError } from "../src/services/errors.ts";
import { isStorable } from "../src/services/inputs.ts";
import type { ApiContext } from "./context.ts";

type Field = GraphQLField<unknown, ApiContext>;
type Resolver = GraphQLFieldResolver<unknown, ApiContext>;

const accessRule = z.object({ role: z.enum(ROLES), fleetWide: z.boolean() });
export type AccessRule = z.infer<typeof accessRule>;

/** A root field whose rule was forgotten is shut, not open. */
const STRICTEST: AccessRule = { role: "ADMIN", fleetWide: true };

export function directiveOn(
  schema: GraphQLSchema,
  field: Pick<Field, "astNode">,
  name: string,
): Record<string, unknown> | undefined {
  const directive = schema.getDirective(name);
  return directive && field.astNode ? getDirectiveValues(directive, field.astNode) : undefined;
}

export function accessRuleOf(schema: GraphQLSchema, field: Pick<Field, "astNode">): AccessRule | undefined {
  return accessRule.optional().parse(directiveOn(schema, field, "access"));
}

/** Enforces `@access`. Services check roles again, and apply the caller's scope. */
export function guardFields(schema: GraphQLSchema): void {
  const roots = [schema.getQueryType(), schema.getMutationType(), schema.getSubscriptionType()];
  for (const type of Object.values(schema.getTypeMap()).filter(isObjectType)) {
    if (isIntrospectionType(type)) continue;
    for (const field of Object.values<Field>(type.getFields())) {
      const rule = accessRuleOf(schema, field) ?? (roots.includes(type) ? STRICTEST : undefined);
      if (field.subscribe) field.subscribe = guarded(field.subscribe, rule);
      else if (rule || field.args.length > 0) field.resolve = guarded(field.resolve ?? defaultFieldResolver, rule);
    }
  }
}

function guarded(resolve: Resolver, rule: AccessRule | undefined): Resolver {
  return (source, args: unknown, context, info) => {
    if (rule) (rule.fleetWide ? requireFleetRole : requireRole)(context.caller, rule.role);
    requireStorable(args, []);
    return resolve(source, args, context, info);
  };
}

function requireStorable(value: unknown, path: string[]): void {
  if (typeof value === "string" && !isStorable(value)) {
    throw new RequestError(
      "BAD_USER_INPUT",
      `"${path.join(".")}" holds a NUL or half a surrogate pair, which is not text.`,
    );
  }
  if (typeof value !== "object" || value === null) return;
  for (const [name, part] of Object.entries(value)) requireStorable(part, [...path, name]);
}
