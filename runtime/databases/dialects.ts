import type { DatabaseKind } from '../connections/url.ts';
import type { Dialect } from './dialect.ts';

/** Each is loaded, with its driver, on first use. */
export const dialects = {
  mysql: async () => (await import('./mysql/dialect.ts')).mysql,
  postgres: async () => (await import('./postgres/dialect.ts')).postgres,
  sqlite: async () => (await import('./sqlite/dialect.ts')).sqlite,
} satisfies Record<DatabaseKind, () => Promise<Dialect>>;
