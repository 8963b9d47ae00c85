// What the console's code reads of the other services' answers. Its templates show the rest as it comes.

export interface Agent {
  id: string;
  name: string;
  kind: 'steps' | 'model';
}

export interface Trigger {
  id: string;
  agentId: string;
  kind: 'webhook' | 'event' | 'schedule';
  /** Only in the answer that made it. */
  secret?: string;
}

export interface Run {
  id: string;
  agentId: string;
  status: 'queued' | 'running' | 'succeeded' | 'failed' | 'cancelled';
  steps: { status: string }[];
  payloadBase64?: string | null;
}
