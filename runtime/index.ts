// All that the server and the command line may use of the runtime.
export * from './connections/url.ts';
export { checkTimezone, parseRunDate } from './dates/zone.ts';
export * from './errors.ts';
export { browseFolder } from './files/browse.ts';
export { testLocation } from './files/test-location.ts';
export { exportOptionsOf } from './formats/export.ts';
export { packageFile } from './package-file.ts';
export * from './run/report.ts';
export * from './run/request.ts';
export { MASK, Secrets } from './run/secrets.ts';
export { isRetryable, statusOf } from './run/verdict.ts';
export { RunnerPool } from './runner/pool.ts';
export { Runner } from './runner/runner.ts';
export { sweepScratch } from './runner/scratch.ts';
export type { RunHooks } from './runner/supervision.ts';
export { checkSyntax } from './sandbox/syntax.ts';
export { checkValues } from './variables/values.ts';
export * from './variables/variable.ts';
