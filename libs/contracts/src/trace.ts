import { randomUUID } from 'node:crypto';

const TRACEPARENT = /^00-[0-9a-f]{32}-[0-9a-f]{16}-0[01]$/;
const hex = (): string => randomUUID().replaceAll('-', '');

export const isTraceparent = (text: unknown): text is string => typeof text === 'string' && TRACEPARENT.test(text);

/** Goes on with a caller's W3C `traceparent`, or starts a trace. */
export function traceFrom(header?: unknown): string {
  return isTraceparent(header) ? header : `00-${hex()}-${hex().slice(16)}-01`;
}

export type SpanKind = 'server' | 'client' | 'producer' | 'consumer';
/** Names, route patterns and counts only. */
export type SpanAttributes = Record<string, string | number>;

export interface Span {
  /** The `traceparent` to hand to whatever this span causes. */
  trace: string;
  end(failed?: boolean, attributes?: SpanAttributes): void;
}

export type Tracer = (name: string, kind: SpanKind, parent: unknown, attributes?: SpanAttributes) => Span;

/** `start` is set only while traces are exported, so `tracing.start?.(…)` otherwise costs nothing. */
export const tracing: { start?: Tracer } = {};
