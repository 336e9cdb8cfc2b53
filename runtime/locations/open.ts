import type { Connection } from '../connections/url.ts';
import type { Location, Surroundings } from './location.ts';
import type { Driver } from './sessions.ts';
import type { RemoteKind } from './settings.ts';

type MakeDriver = (connection: Connection, around: Surroundings) => Driver;

const drivers = {
  sftp: async () => (await import('./sftp/driver.ts')).sftpDriver,
  ftp: async () => (await import('./ftp/driver.ts')).ftpDriver,
  ftps: async () => (await import('./ftp/driver.ts')).ftpDriver,
  s3: async () => (await import('./s3/driver.ts')).s3Driver,
} satisfies Record<RemoteKind, () => Promise<MakeDriver>>;

/** Connects on first use. */
export async function openRemote(connection: Connection, around: Surroundings): Promise<Location> {
  const [makeDriver, { remoteLocation }] = await Promise.all([
    drivers[connection.kind as RemoteKind](),
    import('./remote.ts'),
  ]);
  return remoteLocation(makeDriver(connection, around), around.signal);
}
