import { randomUUID } from 'node:crypto';
import { readdirSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { asideName, partName } from '../../../runtime/locations/keys.ts';
import { folder, runScript } from '../../support/run-script.ts';

test.each(['FileUtils.copyFile("a.csv", "out")', 'FileUtils.writeText("out/a.csv", "")'])(
  '%s deletes the abandoned parts in its folder, and only those',
  async (script) => {
    const begunLongAgo = () => `.millrace-part-${Date.now() - 86_400_000}.${randomUUID()}`;
    const [abandoned, growing, justBegun, aside] = [
      begunLongAgo(),
      begunLongAgo(),
      partName(),
      asideName(),
    ];
    const names = [abandoned, growing, justBegun, aside];
    const root = folder(
      Object.fromEntries([['a.csv', 'a'], ...names.map((name) => [`out/${name}`, 'x'])]),
    );
    for (const name of [abandoned, justBegun, aside]) utimesSync(`${root}/out/${name}`, 1e9, 1e9);
    utimesSync(`${root}/out/${growing}`, new Date(), new Date());

    await runScript(script, { root, mode: 'preview' });
    expect(readdirSync(`${root}/out`)).toHaveLength(4);
    await runScript(script, { root });
    expect(readdirSync(`${root}/out`).sort()).toEqual([growing, justBegun, aside, 'a.csv'].sort());
  },
);
