/**
 * From source records to a person's history, in two pure stages, so that memory stays flat and a sync rereads little:
 *
 * 1. `digestDate` for each date in `datesDirtiedBy(the changed records' dates)`. Store the digests.
 * 2. `scoreHistory` over all stored digests, which are small, or `scoreOnward` over the latest ones.
 *
 * Results depend on the records and the settings alone: never on the clock, the order of records or duplicates.
 */
export * from './records.js';
export * from './figures.js';
export * from './choices.js';
export { addDays, DAY, HOUR, localDate, MINUTE, utcMidnight } from './calendar.js';
export { groupBy } from './precedence.js';
export { DIGEST_VERSION, datesDirtiedBy, digestDate, recordDatesFor, type Digest } from './merge/digest.js';
export { buildHistory, scoreHistory, scoreOnward } from './score/history.js';
export { tagEffects, type LoggedTag } from './insights.js';
export { mergeProfile, type MergedProfile } from './profile.js';
export type { Settings } from './settings.js';
