import { folder, runScript } from '../../support/run-script.ts';

type Options = NonNullable<Parameters<typeof runScript>[1]>;

/** What the body of a function returns, by way of JSON. */
export async function answerOf(body: string, options: Options = {}) {
  const { error, log } = await runScript(
    `console.log(JSON.stringify((() => { ${body} })()))`,
    options,
  );
  if (error) throw new Error(`${error.code}: ${error.message}`);
  return JSON.parse(log.at(-1)!.message);
}

const caught = (call: string) =>
  `(() => { try { ${call}; return null; } catch (error) { return error.code; } })()`;

/** The error code of each call in one run, or null where it succeeded. */
export function codesOf(calls: string[], options: Options = {}) {
  return answerOf(`return [${calls.map(caught).join()}]`, options);
}

/** Runs `first`, holds the script at an effect of its own while `meddle` works, then the rest. */
export function duringRun(first: string, meddle: () => unknown, rest: string[], options: Options) {
  const script = [first, 'FileUtils.createFolder("pause://here")', ...rest.map(caught), 'null'];
  return runScript(script.join(';\n'), {
    ...options,
    connections: { ...options.connections, pause: `file://${folder()}` },
    async onEvent(event) {
      const { path, status } = event.type === 'effect' ? event.effect : ({} as any);
      if (path === 'pause://here' && status === 'started') await meddle();
    },
  });
}
