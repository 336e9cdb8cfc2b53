// Bundles the three programs: the command line with the server, the runner, and the guest.
import { readFileSync, rmSync } from 'node:fs';
import { build, type BuildOptions, type Plugin } from 'esbuild';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8')) as {
  dependencies: Record<string, string>;
};

/** Libraries that most runs need are bundled: file by file, they take longer to load than Node. */
function allBut(...bundled: string[]): string[] {
  return Object.keys(dependencies).filter((name) => !bundled.includes(name));
}

/** Its `z` holds the messages of some fifty languages, which no bundler can leave out. */
const englishZod: Plugin = {
  name: 'english-zod',
  setup(bundler) {
    bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

const common = {
  outdir: 'dist/node',
  bundle: true,
  platform: 'node',
  minifyWhitespace: true,
  lineLimit: 200,
  plugins: [englishZod],
} satisfies BuildOptions;

rmSync(common.outdir, { recursive: true, force: true });

await Promise.all([
  build({
    ...common,
    entryPoints: { cli: 'server/cli/main.ts' },
    format: 'esm',
    splitting: true,
    external: allBut('zod', 'commander', 'p-limit'),
  }),
  // As CommonJS, one file can still put off loading a library until its first use.
  build({
    ...common,
    entryPoints: { runner: 'runtime/runner/main.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: { 'import.meta.url': '__filename' },
    external: allBut(
      'zod',
      '@duckdb/node-api',
      'csv-parse',
      'dayjs',
      'mysql2',
      'p-limit',
      'p-retry',
      'picomatch',
    ),
  }),
  // On the neutral platform, an import of host code fails for want of Node's modules.
  build({
    ...common,
    entryPoints: { guest: 'runtime/guest/main.ts' },
    format: 'iife',
    platform: 'neutral',
    mainFields: ['main'],
    globalName: 'guest',
  }),
]);
