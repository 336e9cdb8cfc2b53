/** The system's codes for a network that fails, and PostgreSQL's for a server that turns us away. */
const CODES =
  /^(ECONN\w+|EPIPE|ETIMEDOUT|E\w+UNREACH|ENOTFOUND|EAI_AGAIN|08\w{3}|53300|55000|57P0\d)$/;

/** The `pg` driver's own errors have no code. */
const MESSAGES =
  /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered a connection error)/;

/** Whether an error from a PostgreSQL store says that it is away, and not that a query is wrong. */
export function isOutage({ code = '', message }: { code?: string; message: string }): boolean {
  return CODES.test(code) || MESSAGES.test(message);
}
