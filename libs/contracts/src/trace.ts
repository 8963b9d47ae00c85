import { randomUUID } from 'node:crypto';

const TRACEPARENT = /^00-[0-9a-f]{32}-[0-9a-f]{16}-0[01]$/;
const hex = (): string => randomUUID().replaceAll('-', '');

/** Goes on with a caller's W3C `traceparent`, or starts a trace. */
export function traceFrom(header?: unknown): string {
  return typeof header === 'string' && TRACEPARENT.test(header) ? header : `00-${hex()}-${hex().slice(16)}-01`;
}
