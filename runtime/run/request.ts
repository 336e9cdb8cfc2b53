export interface Limits {
  /** For the whole run, waits included. */
  timeSeconds: number;
  /** For the script's own objects. */
  scriptMemoryMb: number;
  /** Resident, for the whole runner process. */
  memoryMb: number;
  scratchMb: number;
  logKb: number;
  /** For the stored result. */
  resultMb: number;
}

export const defaultLimits: Limits = {
  timeSeconds: 3600,
  scriptMemoryMb: 512,
  memoryMb: 2048,
  scratchMb: 51_200,
  logKb: 4096,
  resultMb: 10_240,
};

/** All that a run may reach. */
export interface Access {
  /** Absolute local folders. Relative paths start at the first. */
  roots: string[];
  /** Names and URLs, credentials included. These never enter the isolate. */
  connections: Record<string, string>;
  /** Out of reach even inside a root, but for its `files` sub-folder where that is granted. */
  dataFolder: string;
  /** Whether `writeToDatabase` may reach a host and port that no granted connection has. */
  anyDatabaseHost: boolean;
}

/** A rehearsal is a preview in which `ispreview` is false. */
export type RunMode = 'run' | 'preview' | 'rehearsal';

export type OnConflict = 'fail' | 'skip' | 'reload';

/** One run, as plain data that is sent to a runner. */
export interface RunRequest {
  id: string;
  dataset: string | null;
  script: string;
  /** The checked variables. A `date` is a Date. */
  values: Record<string, unknown>;
  /** Texts to mask, besides the connections' credentials. */
  secrets: string[];
  mode: RunMode;
  runDate: Date;
  timezone: string;
  onConflict: OnConflict;
  /** `false` turns receipts off for every write that doesn't say otherwise. */
  once: boolean;
  access: Access;
  limits: Limits;
  /** Where the whole result goes: as Parquet, or by the extension. It appears whole. */
  resultFile?: string;
  /** Where all rejected rows go, if there are any, in the same way. */
  rejectsFile?: string;
  /** Leaves secrets unmasked in those files, which are then for the one who gave them. */
  storesSecrets?: boolean;
}

/** A file that a run has dealt with, which `newFiles` won't offer again while it is unchanged. */
export interface HandledFile {
  path: string;
  size: number;
  /** Milliseconds since 1970. */
  modifiedAt: number;
  /** The location's own sign of a change, if it has one. */
  version: string | null;
  /** Null if the file was never read. */
  sha256: string | null;
}

/** What a run adds to those, or takes from them: a file that comes where one has `gone` is new. */
export type Handling = HandledFile | { path: string; gone: true };

/** What a runner, which has no store, may ask of whoever started its run. */
export interface RunMemory {
  /** Those of the paths that this data set has handled. */
  handledFiles(paths: string[]): Promise<HandledFile[]>;
  /** The key first seen at `host:port`, which is `fingerprint` if this is the first time. */
  hostKey(address: string, fingerprint: string): Promise<string>;
  /** The Parquet file with a data set's rows, if it has any and the run may read them. */
  datasetFile(name: string): Promise<string | null>;
}
