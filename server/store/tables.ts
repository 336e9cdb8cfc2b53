import type { Generated, Selectable } from 'kysely';
import type { OnConflict } from '../../runtime/index.ts';
import type * as api from '../api-types.ts';

/*
 * Only what SQLite and PostgreSQL give back alike is used: instants are ISO text, flags are 0 or
 * 1, and documents are JSON text. A driver must give a `bigint` column as a number.
 */

export type Flag = 0 | 1;
export type Json<Value> = string & { readonly holds?: Value };

export function toJson<Value>(value: Value): Json<Value> {
  return JSON.stringify(value);
}

export function fromJson<Value>(text: Json<Value>): Value {
  return JSON.parse(text);
}

export function flag(value: boolean | undefined): Flag {
  return value ? 1 : 0;
}

export interface Tables {
  facts: { name: string; value: string };
  users: {
    id: string;
    name: string;
    role: api.Role;
    passwordHash: string | null;
    roots: Json<string[]>;
    disabled: Flag;
    createdAt: string;
  };
  credentials: {
    id: string;
    kind: 'login' | 'token';
    hash: string;
    userId: string;
    name: string;
    createdAt: string;
    expiresAt: string | null;
    lastUsedAt: string | null;
  };
  audit: Omit<api.AuditEntry, 'id' | 'user'> & { id: Generated<number>; userName: string };
  connections: api.Connection & { sealedUrl: string };
  connectionGrants: { userId: string; connection: string };
  hostKeys: { address: string; fingerprint: string; seenAt: string };
  sources: { name: string; version: number };
  sourceVersions: api.VersionSummary & {
    source: string;
    description: string;
    script: string;
    variables: Json<api.Variable[]>;
  };
  datasets: {
    id: string;
    name: string;
    description: string;
    source: string;
    version: number;
    plainValues: Json<Record<string, unknown>>;
    secretNames: Json<string[]>;
    sealedValues: string | null;
    timezone: string;
    once: Flag;
    ownerId: string;
    createdAt: string;
    health: Generated<api.Health>;
    /** The claim of the run whose result it holds. */
    resultClaim: string | null;
    resultColumns: Json<api.Column[]> | null;
    rowCount: number | null;
    refreshedAt: string | null;
  };
  datasetFiles: {
    id: Generated<number>;
    datasetId: string;
    path: string;
    /** Empty for a file that was never read. */
    sha256: string;
    status: api.FileRecord['status'];
    conflict: Flag;
    record: Json<api.FileRecord>;
    runId: string;
    at: string;
  };
  handledFiles: { datasetId: string; path: string; size: number; modifiedAt: number };
  runs: {
    /** The order in which a data set's runs happen. */
    position: Generated<number>;
    id: string;
    datasetId: string;
    version: number;
    status: api.RunStatus;
    trigger: api.Trigger;
    attempt: Generated<number>;
    startedBy: string | null;
    onConflict: OnConflict;
    runDate: string;
    queuedAt: string;
    /** New for each claim. Only its holder may write to a running run, and it names the outputs. */
    claim: string | null;
    heartbeatAt: string | null;
    cancelRequested: Generated<Flag>;
    startedAt: string | null;
    finishedAt: string | null;
    durationMs: number | null;
    error: Json<api.ScriptError> | null;
    resultKept: Generated<Flag>;
    rowCount: number | null;
    rowsWritten: Generated<number>;
    rowsRejected: Generated<number>;
    filesLoaded: Generated<number>;
    filesRejected: Generated<number>;
  };
  runReports: { runId: string; report: Json<api.Report> };
  /** What a run has done so far. Its report replaces these when it ends. */
  runEvents: { id: Generated<number>; runId: string; event: Json<LiveEvent> };
}

export type LiveEvent = Exclude<api.RunEvent, { type: 'status' | 'end' }>;
export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
