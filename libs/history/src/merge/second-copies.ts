import type { HealthRecord } from '../records.js';

function topicOf(record: HealthRecord): string {
  return `${record.source} ${record.date} ${record.kind === 'samples' ? record.measure : record.kind}`;
}

/** Leaves out a maker's second copy on the dates that its first speaks of. Mornings stay, as they are merged by measure. */
export function withoutSecondCopies(records: HealthRecord[]): HealthRecord[] {
  if (!records.some(({ secondCopy }) => secondCopy)) return records;
  const covered = new Set(records.filter(({ secondCopy }) => !secondCopy).map(topicOf));
  return records.filter((record) => !record.secondCopy || record.kind === 'morning' || !covered.has(topicOf(record)));
}
