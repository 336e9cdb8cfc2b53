import { perRun, type Run } from '../run/run.ts';
import { type Address, databaseKey } from './address.ts';
import type { Session } from './dialect.ts';
import { dialects } from './dialects.ts';

const sessionsOf = perRun(() => new Map<string, Session>());

/** The same for all connections to one database as one user. */
export function sessionKey(address: Address): string {
  return JSON.stringify([databaseKey(address), address.user, address.password]);
}

/** The run's session on a database, opened on first use and again after it was lost. */
export async function sessionOn(run: Run, address: Address): Promise<Session> {
  const sessions = sessionsOf(run);
  const known = sessions.get(sessionKey(address));
  if (known?.alive) return known;
  const session = await openSession(run, address);
  sessions.set(sessionKey(address), session);
  return session;
}

/** A session of its own, which is closed at the run's end if not before. */
export async function openSession(run: Run, address: Address): Promise<Session> {
  const dialect = await dialects[address.kind]();
  const { preview: readOnly, signal, request } = run;
  const session = await dialect.open(address, { readOnly, signal, timezone: request.timezone });
  run.onEnd(() => session.close());
  return session;
}
