// Bundles the three programs: the command line with the server, the runner, and the guest.
import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

/** Needed at every start, where loading them file by file would cost more than Node itself. */
const bundled = ['zod', 'commander'];

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as {
  dependencies: Record<string, string>;
};

rmSync('dist/node', { recursive: true, force: true });

await Promise.all([
  build({
    entryPoints: { cli: 'server/cli/main.ts', runner: 'runtime/runner/main.ts' },
    outdir: 'dist/node',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    external: Object.keys(dependencies).filter((name) => !bundled.includes(name)),
  }),
  // On the neutral platform, an import of host code fails for want of Node's modules.
  build({
    entryPoints: { guest: 'runtime/guest/main.ts' },
    outdir: 'dist/node',
    bundle: true,
    format: 'iife',
    platform: 'neutral',
    mainFields: ['main'],
    globalName: 'guest',
  }),
]);
