/**
 * Live data is stored in slots: on each date, one for each device's series, sleep or workout. A post is merged into
 * what its slots hold, so a band that posts every minute leaves no more rows than one that posts once a day.
 */
import type { HealthRecord, SamplesRecord, SleepPiecesRecord } from '@keely/history';
import { decodeRecord, encodeRecord, fingerprint } from '../records/record.codec.js';
import type { LiveRecord } from '../records/records.queries.js';

/** Above any sample's length, so that its time and length make one number. */
const LENGTHS = 1e8;

function slotOf(record: HealthRecord): string {
  const within = record.kind === 'samples' ? record.measure : 'start' in record ? record.start : null;
  return fingerprint(JSON.stringify([record.date, record.kind, record.source, record.device, within]));
}

/** A sample that is sent again replaces the earlier one. A count of steps only grows, so there the larger stays. */
function mergeSamples(held: SamplesRecord, sent: SamplesRecord): SamplesRecord {
  const byMoment = ({ at, lengths, values }: SamplesRecord): Map<number, number[]> => {
    const samples = new Map<number, number[]>();
    for (const [index, value] of values.entries()) {
      const moment = at[index]! * LENGTHS + (lengths?.[index] ?? 0);
      if (!samples.get(moment)?.push(value)) samples.set(moment, [value]);
    }
    return samples;
  };
  const merged = byMoment(held);
  for (const [moment, values] of byMoment(sent)) {
    const isOutdated = sent.measure === 'steps' && (merged.get(moment)?.at(-1) ?? 0) > values.at(-1)!;
    if (!isOutdated) merged.set(moment, values);
  }
  const pack = { ...sent, at: [] as number[], lengths: [] as number[], values: [] as number[] };
  for (const moment of Float64Array.from(merged.keys()).sort()) {
    for (const value of merged.get(moment)!) {
      pack.at.push((moment - (moment % LENGTHS)) / LENGTHS);
      pack.lengths.push(moment % LENGTHS);
      pack.values.push(value);
    }
  }
  return { ...pack, lengths: pack.lengths.some(Boolean) ? pack.lengths : null };
}

/** A piece that is sent again with another stage replaces the earlier one. Time in bed lies beside the stages. */
function mergePieces(held: SleepPiecesRecord, sent: SleepPiecesRecord): SleepPiecesRecord {
  const keyOf = ([start, end, stage]: SleepPiecesRecord['pieces'][number]): string =>
    `${start} ${end} ${stage === 'in_bed'}`;
  const replaced = new Set(sent.pieces.map(keyOf));
  const pieces = [...held.pieces.filter((piece) => !replaced.has(keyOf(piece))), ...sent.pieces];
  return {
    ...sent,
    pieces: pieces.sort((a, b) => a[0] - b[0] || a[1] - b[1] || Number(a[2] > b[2]) - Number(a[2] < b[2])),
  };
}

/** Both are of one slot, and so of one kind. */
function merge(held: HealthRecord, sent: HealthRecord): HealthRecord {
  if (sent.kind === 'samples') return mergeSamples(held as SamplesRecord, sent);
  if (sent.kind === 'sleep_pieces') return mergePieces(held as SleepPiecesRecord, sent);
  // The shorter account of a sleep or workout was made while it was still going on.
  if ('end' in sent) return (held as typeof sent).end > sent.end ? held : sent;
  return { ...held, ...Object.fromEntries(Object.entries(sent).filter(([, value]) => value !== null)) };
}

export function intoSlots(records: HealthRecord[]): LiveRecord[] {
  const slots = new Map<string, HealthRecord>();
  for (const record of records) {
    const slot = slotOf(record);
    const held = slots.get(slot);
    slots.set(slot, held ? merge(held, record) : record);
  }
  return [...slots].map(([slot, record]) => ({ ...encodeRecord(record), slot }));
}

/** The new contents of the slots that a post changes. */
export function mergeSlots({ held, sent }: { held: LiveRecord[]; sent: LiveRecord[] }): LiveRecord[] {
  const slots = new Map(held.map((record) => [record.slot, record]));
  return sent.flatMap((record) => {
    const before = slots.get(record.slot);
    if (!before) return record;
    if (before.hash === record.hash) return [];
    const merged = encodeRecord(merge(decodeRecord(before.body), decodeRecord(record.body)));
    return merged.hash === before.hash ? [] : { ...merged, slot: record.slot };
  });
}
