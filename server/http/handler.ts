import type { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import type { ResultReader } from '../../runtime/index.ts';
import type { ParamNames } from '../api/route.ts';
import type { Previews } from '../previews/previews.ts';
import type { Services } from '../services.ts';
import type { Row } from '../store/tables.ts';
import type { Metrics } from '../system/metrics.ts';

/** What a process that answers HTTP has besides. */
export interface HttpServices extends Services {
  previews: Previews;
  results: ResultReader;
  metrics: Metrics;
  /** Aborted when the server shuts down. */
  closing: AbortSignal;
}

type Parsed<Route, Part extends string> =
  Route extends Record<Part, infer Schema> ? z.output<Schema> : undefined;

/** A request that has passed its route's role and schemas. */
export interface Call<Key = string, Route = unknown> {
  params: Record<ParamNames<Key>, string>;
  query: Parsed<Route, 'query'>;
  body: Route extends { upload: true } ? Readable : Parsed<Route, 'body'>;
  caller: Route extends { role: 'anyone' } ? Row<'users'> | null : Row<'users'>;
  /** Aborted when the client goes away or the server shuts down. */
  signal: AbortSignal;
  request: FastifyRequest;
  reply: FastifyReply;
  /** Notes in the audit log what the caller has done. */
  audit(action: string, target: string, detail?: string): Promise<void>;
}

export interface Download {
  content: Readable | string;
  type: string;
  /** Given one, a browser saves the file instead of showing it. */
  fileName?: string;
}

type Answer<Route> = Route extends { answer: infer Schema }
  ? z.output<Schema>
  : Route extends { events: infer Schema }
    ? AsyncIterable<z.output<Schema>>
    : Route extends { download: true }
      ? Download
      : void;

/** A handler for each route of a table. */
export type Handlers<Table> = {
  [Key in keyof Table]: (
    services: HttpServices,
    call: Call<Key, Table[Key]>,
  ) => Promise<Answer<Table[Key]>>;
};
