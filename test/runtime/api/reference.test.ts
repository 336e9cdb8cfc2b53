import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseReference } from '../../../runtime/api/reference.ts';
import { errorKinds } from '../../../runtime/errors.ts';
import { packageFile } from '../../../runtime/package-file.ts';
import { folder, resultOf } from '../../support/run-script.ts';

const declarations = packageFile('runtime/api/script-api.d.ts');
const sections = parseReference(readFileSync(declarations, 'utf8'));
const owners = sections.filter(({ kind }) => kind === 'calls');

function render({ name, kind, description, entries }) {
  const cell = (text) => text.replaceAll('|', '\\|');
  const body =
    kind === 'calls'
      ? entries.map(
          (one) =>
            `### ${one.name}\n\n\`${one.signature}\`\n\n${one.description}\n\n\`\`\`js\n${one.example}\n\`\`\``,
        )
      : [
          entries.length &&
            [
              '| Name | Meaning |',
              '|---|---|',
              ...entries.map(
                (one) => `| \`\` ${cell(one.signature)} \`\` | ${cell(one.description)} |`,
              ),
            ].join('\n'),
        ];
  return [`## ${name}`, description, ...body].filter(Boolean).join('\n\n');
}

test('the reference page is rendered from the declarations (`npm run docs` renews it)', async () => {
  const intro =
    'Every call that a [script](scripts.md) can make. Rendered from `runtime/api/script-api.d.ts`.';
  const page = `${['# Script reference', intro, ...sections.map(render)].join('\n\n')}\n`;
  await expect(page).toMatchFileSnapshot(packageFile('docs/script-reference.md'));
});

test('a script has just the declared calls', async () => {
  const { rows } = await resultOf(`
    const DataTable = Object.getPrototypeOf(DatasetUtil.fromRows([]));
    Object.entries({ DateUtil, FileUtils, DatasetUtil, DataTable, Logger }).flatMap(([owner, object]) =>
      Object.getOwnPropertyNames(object).filter((name) => !(name in {})).map((name) => ({ call: owner + "." + name })))`);
  const declared = owners.flatMap(({ name, entries }) =>
    entries.map((entry) => `${name}.${entry.name}`),
  );
  expect(rows.flat().sort()).toEqual(declared.sort());
});

test('every call’s example passes the type checker', () => {
  const examples = owners.flatMap(({ entries }) =>
    entries.map(({ example }) => `{\n${example}\n}`),
  );
  expect(examples.filter((example) => example.includes('\nnull\n'))).toEqual([]);
  const root = folder({
    'examples.ts': `declare const table: Millrace.DataTable;\n${examples.join('\n')}`,
  });
  const options = ['--ignoreConfig', '--noEmit', '--strict', '--lib', 'esnext'];
  const tsc = packageFile('node_modules/.bin/tsc');
  const checked = spawnSync(tsc, [...options, declarations, 'examples.ts'], {
    cwd: root,
    encoding: 'utf8',
  });
  expect([checked.stdout, checked.status]).toEqual(['', 0]);
});

test('the errors page has every code, with its kind', () => {
  const rows = readFileSync(packageFile('docs/errors.md'), 'utf8').matchAll(
    /^\| `([A-Z_]+)` +\| (\w+)/gm,
  );
  expect(Object.fromEntries([...rows].map(([, code, kind]) => [code, kind]))).toEqual(errorKinds);
});
