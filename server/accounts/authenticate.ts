import type { FastifyRequest } from 'fastify';
import type { Route } from '../api/route.ts';
import { Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import type { Row } from '../store/tables.ts';
import { holderOf, isSameSecret } from './credentials.ts';
import { hasRole, SYSTEM_USER, userById } from './users.ts';

export const LOGIN_COOKIE = 'millrace_login';

/** Who is calling, if they have the role that the route needs. */
export async function admit(
  services: Services,
  request: FastifyRequest,
  role: Route['role'],
): Promise<Row<'users'> | null> {
  const caller = await identify(services, request);
  if (role === 'anyone') return caller;
  if (!caller) {
    throw new Refusal(
      'NOT_LOGGED_IN',
      'Log in, or send a valid API token as "Authorization: Bearer TOKEN".',
    );
  }
  if (hasRole(caller, role)) return caller;
  throw new Refusal('FORBIDDEN', `This needs the role ${role}, and yours is ${caller.role}.`);
}

async function identify(
  { store, settings }: Services,
  request: FastifyRequest,
): Promise<Row<'users'> | null> {
  const token = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? '')?.[1];
  if (token) {
    const isAdminToken = settings.adminToken && isSameSecret(token, settings.adminToken);
    return isAdminToken ? userById(store, SYSTEM_USER) : holderOf(store, 'token', token);
  }
  if (!['GET', 'HEAD'].includes(request.method) && isCrossSite(request, settings.publicUrl)) {
    throw new Refusal('FORBIDDEN', "Another site's page may not make this request.");
  }
  const login = request.cookies[LOGIN_COOKIE];
  return login ? holderOf(store, 'login', login) : null;
}

/** `SameSite` alone would trust other ports and sibling domains. */
function isCrossSite({ headers, host }: FastifyRequest, publicUrl?: string): boolean {
  const site = headers['sec-fetch-site'];
  if (site) return site !== 'same-origin' && site !== 'none';
  if (!headers.origin) return false;
  const origin = URL.parse(headers.origin)?.host;
  return origin !== host && !(publicUrl && origin === new URL(publicUrl).host);
}
