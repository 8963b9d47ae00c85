import type { Scope } from '@keely/scopes';
import type { Verified } from '@keely/signatures';
import type { Connection } from './connections.queries.js';

/** Something that asks for a run: a delivery, an event or a scheduled time. */
export interface Entry {
  trigger: { id: string; appId: string; agentId: string };
  deliveryId: string;
  signature?: Verified;
  /** Null if it must not be kept. */
  payload: Buffer | null;
  contentType: string | undefined;
  /** The id by which the app knows the person that it names. */
  person: string | null;
  /** That person's connection, if they have one. */
  connection?: Connection;
  /** Those of the records that an event tells of. */
  scopes?: Scope[];
  trace: string | undefined;
}

export interface Outcome {
  runId: string;
  duplicate: boolean;
}

/** An entry that starts a run. */
export interface Fresh {
  runId: string;
  entry: Entry;
}

/** For events and schedules, whose payload is ours. */
export function entryFor(
  trigger: Entry['trigger'],
  connection: Connection,
  deliveryId: string,
  facts: { date: string; kind?: string },
  trace?: string,
): Entry {
  const { person } = connection;
  const payload = Buffer.from(JSON.stringify({ person, ...facts }));
  return { trigger, deliveryId, payload, contentType: 'application/json', person, connection, trace };
}
