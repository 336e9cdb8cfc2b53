import { defineConfig } from 'vitest/config';
import { available } from './test/support/programs.ts';

/** As root, the global set-up installs it. */
const canHavePostgres = available('postgres') || process.getuid?.() === 0;

const timeouts = { testTimeout: 120_000, hookTimeout: 180_000 };

const everything = { name: 'all', include: ['test/**/*.test.ts'], ...timeouts };

/** The server's suites again, with the store on PostgreSQL. */
const onPostgres = {
  name: 'postgres',
  include: ['test/server/*.test.ts', 'test/server/{alerts,schedules}/*.test.ts'],
  env: { TEST_STORE: 'postgres' },
  ...timeouts,
};

export default defineConfig({
  test: {
    globalSetup: ['test/support/global-setup.ts'],
    projects: [everything, ...(canHavePostgres ? [onPostgres] : [])].map((test) => ({
      extends: false,
      test,
    })),
  },
});
