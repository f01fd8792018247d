import { Refusal, type UserError } from "../src/services/errors.ts";

/** A mutation's answer: the result, or the reasons for which the change was refused. */
export async function payload<Result extends object>(
  work: () => Promise<Result>,
): Promise<(Result & { userErrors: UserError[] }) | { userErrors: UserError[] }> {
  try {
    return { userErrors: [], ...(await work()) };
  } catch (error) {
    if (error instanceof Refusal) return { userErrors: error.userErrors };
    throw error;
  }
}
