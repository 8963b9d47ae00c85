import type { ErrorBody, Firing } from '@keely/contracts';
import type { Tx } from '@keely/database';
import { FEED_KINDS, scopeOfFeedKind, type Scope } from '@keely/scopes';
import { isUUID } from 'class-validator';
import { connectionsOf } from '../runs/connections.js';
import { parsePayload, pointedAt } from '../runs/payload.js';
import { NOT_CONNECTED, type RunOutline } from '../runs/run.js';

/** A firing, or a request to try an agent. */
export interface Start extends Omit<Firing, 'kind' | 'triggerId' | 'deliveryId'> {
  kind: RunOutline['kind'];
  triggerId: string | null;
  deliveryId: string | null;
  trace?: string;
}

/** A run as it is first stored. */
export interface Draft extends RunOutline {
  personId: string | null;
  payloadBase64: string | null;
  error: ErrorBody | null;
  trace?: string;
}

const EXPIRED: ErrorBody = { error: 'payload_expired', message: 'The payload was purged before the run could start.' };

function inPayload({ payloadBase64, contentType }: Start, pointer: string): unknown {
  return pointedAt(parsePayload(Buffer.from(payloadBase64 ?? '', 'base64'), contentType), pointer);
}

function subjectOf(start: Start): string | null {
  const named = start.person ?? (start.personFrom === null ? null : inPayload(start, start.personFrom));
  return typeof named === 'string' && isUUID(named, 'loose') ? named.toLowerCase() : null;
}

/** An event's payload says that a record exists, which is a read of its scope. */
function scopesReadBy(start: Start): Scope[] {
  const named = start.kind === 'event' ? inPayload(start, '/kind') : null;
  return FEED_KINDS.filter((kind) => kind === named).map(scopeOfFeedKind);
}

/** Settles who each of one app's runs is for. */
export async function draftRuns(tx: Tx, appId: string, starts: Start[]): Promise<Draft[]> {
  const subjects = starts.map(subjectOf);
  const connections = await connectionsOf(
    tx,
    appId,
    subjects.filter((subject) => subject !== null),
  );
  return starts.map((start, index) => {
    const { runId, agentId, kind, triggerId, deliveryId, contentType, person, personFrom, trace } = start;
    const connection = connections.get(subjects[index] ?? '');
    const unconnected = !connection && (person !== null || personFrom !== null);
    // The trigger's own person has left since it fired, so nothing about them is stored.
    const left = unconnected && person !== null && kind !== 'manual';
    const error = unconnected ? NOT_CONNECTED : start.payloadBase64 === null ? EXPIRED : null;
    return {
      ...{ id: runId, appId, agentId, kind, triggerId, deliveryId, contentType, error, trace },
      subject: connection?.subject ?? null,
      personId: connection?.personId ?? null,
      grantId: connection?.grantId ?? null,
      scopes: connection ? scopesReadBy(start) : [],
      payloadBase64: left ? null : start.payloadBase64,
      status: error ? 'failed' : 'queued',
      attempt: 1,
      steps: [],
      errorCode: error?.error ?? null,
      erased: null,
      createdAt: new Date(start.receivedAt),
      startedAt: null,
      finishedAt: error ? new Date() : null,
    };
  });
}
