import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageFile } from '../../runtime/index.ts';
import { folder } from '../support/run-script.ts';
import { example, exampleNames, sourceOf } from './example.ts';

test.each(exampleNames)('%s previews with its defaults, and changes nothing', async (name) => {
  const job = example(name);
  const before = job.files();
  const report = await job.run({}, { mode: 'preview' });
  expect(report.error).toBeNull();
  expect(report.effects).toContainEqual(
    expect.objectContaining({ kind: 'write', status: 'planned' }),
  );
  expect([job.files(), job.hasWarehouse()]).toEqual([before, false]);
});

test('the recipes page lists every example', () => {
  const page = readFileSync(packageFile('docs/recipes.md'), 'utf8');
  expect(exampleNames.filter((name) => !page.includes(`/${name}/${name}.js`))).toEqual([]);
});

test('every example fits the declared API, where a misspelt option does not', () => {
  const types = { number: 'number', boolean: 'boolean', date: 'Date', json: 'any' };
  const files = { 'wrong.js': 'FileUtils.listFiles("in", { recursve: true });' };
  for (const name of exampleNames) {
    const { script, variables } = sourceOf(name);
    const declared = variables.map(
      (variable) =>
        `const ${variable.name} = /** @type {${types[variable.type] ?? 'string'}} */ (given);`,
    );
    files[`${name}.js`] = `/** @type {any} */ let given; ${declared.join(' ')} ${script}`;
  }
  const compilerOptions = {
    checkJs: true,
    noEmit: true,
    strict: false,
    lib: ['es2024'],
    types: [],
    moduleDetection: 'force',
  };
  const api = readFileSync(packageFile('runtime/api/script-api.d.ts'));
  const cwd = folder({
    ...files,
    'api.d.ts': api,
    'tsconfig.json': JSON.stringify({ compilerOptions }),
  });
  const tsc = packageFile('node_modules/.bin/tsc');
  const { stdout } = spawnSync(tsc, ['--pretty', 'false'], { cwd, encoding: 'utf8' });
  expect(stdout.trim().split('\n')).toEqual([expect.stringMatching(/^wrong\.js.*recursve/)]);
});
