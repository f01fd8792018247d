// Prisma wraps its driver's errors in several ways, and only their words are common to all.
const UNREACHABLE =
  /ECONNREFUSED|ECONNRESET|Can't reach database server|Server has closed the connection|Connection terminated|timeout exceeded when trying to connect|Unable to start a transaction|terminating connection|the database system is|too many clients/i;

/** Whether a query failed for want of a connection, so that the same query may work later. */
export function isUnreachable(error: unknown): boolean {
  return error instanceof Error && UNREACHABLE.test(`${"code" in error ? String(error.code) : ""} ${error.message}`);
}
