import type { Generated, Selectable } from 'kysely';
import type { OnConflict } from '../../runtime/index.ts';
import type * as api from '../api-types.ts';

/*
 * Only what SQLite and PostgreSQL give back alike is used: instants are ISO text, flags are 0 or
 * 1, and documents are JSON text. A driver must give a `bigint` column as a number.
 */

type Flag = 0 | 1;
type Json<Value> = string & { readonly holds?: Value };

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
  connections: Omit<api.Connection, 'secrets'> & { sealedUrl: string };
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
    retryTimes: Generated<number>;
    retrySeconds: Generated<number>;
    mutedAlerts: Generated<Json<api.AlertEvent[]>>;
    overdue: Generated<Flag>;
    overdueMinutes: number | null;
    /** When the next `overdue` alert is raised, unless a file is loaded first. */
    overdueAt: string | null;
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
  handledFiles: {
    datasetId: string;
    path: string;
    size: number;
    modifiedAt: number;
    version: string | null;
    sha256: string | null;
  };
  runs: {
    /** The order in which a data set's runs happen. */
    position: Generated<number>;
    id: string;
    datasetId: string;
    version: number;
    status: api.RunStatus;
    trigger: api.Trigger;
    attempt: Generated<number>;
    /** It doesn't start before this. */
    retryAt: string | null;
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
  runAttempts: { runId: string; attempt: number; report: Json<api.Report> };
  schedules: Omit<api.ScheduleSettings, 'paused'> & {
    datasetId: string;
    timezone: string;
    paused: Flag;
    /** The newest occurrence that became a run or a skip, and the oldest that has not. */
    lastAt: string | null;
    nextAt: string | null;
  };
  skips: Omit<api.Skip, 'id'> & { id: Generated<number>; datasetId: string };
  backfills: Pick<api.Backfill, 'id' | 'status' | 'total' | 'startedBy' | 'createdAt'> & {
    datasetId: string;
    firstDay: string;
    lastDay: string;
    cron: string;
    timezone: string;
    onConflict: OnConflict;
    stopOnFailure: Flag;
    done: Generated<number>;
    failed: Generated<number>;
    runId: string | null;
  };
  watches: NonNullable<api.Triggers['files']> & {
    datasetId: string;
    seen: Json<Seen>;
    nextAt: string;
  };
  followers: { leaderId: string; datasetId: string };
  destinations: Pick<api.Destination, 'name' | 'kind' | 'url' | 'problem'> & {
    /** Null once the key has been lost. */
    sealedUrl: string | null;
    sender: string | null;
    recipients: Json<string[]>;
    allDatasets: Flag;
    /** Nobody sends to it before this: it has just failed, or a process is sending. */
    nextAt: string;
    failures: number;
  };
  subscriptions: { datasetId: string; destination: string };
  alerts: Omit<api.Alert, 'id'> & { id: Generated<number> };
}

/** Marks of the files at a watch's last look: those that need no run, and those that are new. */
export interface Seen {
  announced: string[];
  settling: string[];
}

export type LiveEvent = Exclude<api.RunEvent, { type: 'status' | 'end' }>;
export type Row<Table extends keyof Tables> = Selectable<Tables[Table]>;
