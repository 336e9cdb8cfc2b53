/** Ctrl-C arrives more than once, from the terminal and through npm and the launcher. */
const ECHO_MS = 1000;

/** Resolves at the first signal to stop. One more, later, ends the process at once. */
export function stopRequested(): Promise<NodeJS.Signals> {
  const { promise, resolve } = Promise.withResolvers<NodeJS.Signals>();
  let firstAt: number | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      firstAt ??= performance.now();
      if (performance.now() - firstAt > ECHO_MS) process.exit(1);
      resolve(signal);
    });
  }
  return promise;
}
