import { TOPIC_KEYS, tracing, type Envelope, type Topic } from '@keely/contracts';

/** Undefined if the text is not an event of that topic. */
export function readEnvelope(topic: Topic, value: string, trace: string): Envelope | undefined {
  try {
    const data = JSON.parse(value);
    const key: unknown = data[TOPIC_KEYS[topic]];
    return typeof key === 'string' ? { topic, key, data, trace } : undefined;
  } catch {
    return undefined;
  }
}

/** A batch mixes many traces, so each event gets a span of its own, and `work` gets events that carry it on. */
export async function inSpans(
  kind: 'producer' | 'consumer',
  events: Envelope[],
  work: (events: Envelope[]) => Promise<unknown>,
): Promise<void> {
  const { start } = tracing;
  if (!start) return void (await work(events));
  const verb = kind === 'producer' ? 'send' : 'process';
  const spans = events.map(({ topic, trace }) =>
    start(`${verb} ${topic}`, kind, trace, { 'messaging.destination.name': topic }),
  );
  let failed = true;
  try {
    await work(events.map((event, index) => ({ ...event, trace: spans[index]!.trace })));
    failed = false;
  } finally {
    for (const span of spans) span.end(failed, { 'messaging.batch.message_count': events.length });
  }
}
