/** A row of the firing ledger, as triggers-ingest hands it to agent-runner. */
export interface Firing {
  runId: string;
  triggerId: string;
  agentId: string;
  appId: string;
  kind: 'webhook' | 'event' | 'schedule';
  deliveryId: string;
  /** The id by which the app knows the person that the run is for, if the trigger settles it. */
  person: string | null;
  /** Else a JSON Pointer into the payload, if the trigger has one. */
  personFrom: string | null;
  contentType: string | null;
  /** Null once it is purged. */
  payloadBase64: string | null;
  receivedAt: string;
}
