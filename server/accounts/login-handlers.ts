import type { FastifyReply } from 'fastify';
import type { loginRoutes } from '../api/accounts.ts';
import type { Handlers } from '../http/handler.ts';
import { Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import type { Row } from '../store/tables.ts';
import { DAY, SECOND } from '../time.ts';
import { recordAudit } from './audit.ts';
import { LOGIN_COOKIE } from './authenticate.ts';
import { digestOf, endLogins, issueCredential } from './credentials.ts';
import { hashPassword, isPassword } from './passwords.ts';
import { setUp } from './setup.ts';
import { countAdministrators, describeUser, findUser } from './users.ts';

export const loginHandlers: Handlers<typeof loginRoutes> = {
  'GET /login': async ({ store }, { caller }) => ({
    user: caller && (await describeUser(store, caller)),
    setupNeeded: (await countAdministrators(store)) === 0,
  }),

  async 'POST /setup'(services, { body, reply }) {
    const user = await setUp(services, body);
    await logIn(services, reply, user, 'setup');
    return describeUser(services.store, user);
  },

  async 'POST /login'(services, { body, reply, audit }) {
    const user = await findUser(services.store, body.name);
    const matches = await isPassword(body.password, user?.passwordHash ?? null);
    if (!user || !matches || user.disabled) {
      // An unknown name may be a password typed into the wrong field.
      await audit('login.fail', user?.name ?? '');
      throw new Refusal('NOT_LOGGED_IN', 'The name or the password is wrong.');
    }
    await logIn(services, reply, user, 'login');
    return describeUser(services.store, user);
  },

  async 'POST /logout'({ store }, { request, reply }) {
    const digest = digestOf(request.cookies[LOGIN_COOKIE] ?? '');
    await store.deleteFrom('credentials').where('hash', '=', digest).execute();
    reply.clearCookie(LOGIN_COOKIE, { path: '/' });
  },

  async 'PUT /password'(services, { caller, body, reply }) {
    if (!(await isPassword(body.current, caller.passwordHash))) {
      throw new Refusal('BAD_REQUEST', 'The current password is wrong.');
    }
    const passwordHash = await hashPassword(body.password);
    await services.store.transaction().execute(async (store) => {
      await store.updateTable('users').set({ passwordHash }).where('id', '=', caller.id).execute();
      await endLogins(store, caller.id);
    });
    await logIn(services, reply, caller, 'password.change');
  },
};

async function logIn(
  { store, settings }: Services,
  reply: FastifyReply,
  { id: userId, name }: Row<'users'>,
  action: string,
): Promise<void> {
  const days = settings.loginDays;
  const { secret } = await issueCredential(store, { kind: 'login', userId, name: '', days });
  await recordAudit(store, { user: name, action, target: name, address: reply.request.ip });
  reply.setCookie(LOGIN_COOKIE, secret, {
    path: '/',
    httpOnly: true,
    sameSite: 'strict',
    secure: reply.request.protocol === 'https' || settings.publicUrl?.startsWith('https:'),
    maxAge: (days * DAY) / SECOND,
  });
}
