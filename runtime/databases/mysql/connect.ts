import net from 'node:net';
import { type Connection, createConnection } from 'mysql2';
import type { Address } from '../address.ts';

/** Starts to connect. The caller listens for `connect` and `error`. */
export function connect(address: Address): { connection: Connection; socket: net.Socket } {
  const { host, port, user, password, database, settings } = address;
  const socket = net.connect({
    host,
    port,
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: 30_000,
  });
  // mysql2 doesn't tell Node an IP address, which would then check the certificate for "localhost".
  Object.assign(socket, { _host: host });
  const { tls } = settings;
  const connection = createConnection({
    stream: socket,
    host,
    user,
    password,
    database,
    charset: 'utf8mb4',
    connectTimeout: settings.connectSeconds * 1000,
    ...(tls && {
      ssl: { ca: tls.ca, rejectUnauthorized: tls.verifyChain, verifyIdentity: tls.verifyHost },
    }),
    // By default it rounds large numbers and shifts times by this machine's zone.
    supportBigNumbers: true,
    bigNumberStrings: true,
    dateStrings: true,
    jsonStrings: true,
    rowsAsArray: true,
    maxPreparedStatements: 64,
  });
  return { connection, socket };
}
