import { IMPLAUSIBLE, UNKNOWN_UNIT } from '../apple/healthkit-collector.js';
import { sportOf } from '../apple/sports.js';
import { convert } from '../apple/units.js';
import { measuredWorkout } from '../measured-records.js';
import { isPlausible } from '../sample-packer.js';
import type { JsonNode } from './json-node.js';
import type { Post } from './post.js';

/** Version 1 has no duration, and a `qty` where version 2's heart rate has `Avg`. The route is never read. */
export function readWorkout(node: JsonNode, post: Post): void {
  const [start, end] = [node.get('start').time(), node.get('end').time()];
  const offsetAt = (instant: number): number => (instant < end.at ? start : end).offsetMin;
  let [sum, count, max] = [0, 0, 0];
  for (const point of node.get('heartRateData').items()) {
    const { at } = point.get('date').time();
    const value = point.get('Avg', 'qty').number() ?? NaN;
    // Version 1 gives the unit as "count".
    const reading = { device: post.deviceOf(point), start: at, end: at, value, unit: 'bpm' };
    post.report(point, 'heart_rate', post.collector.addReading('heart_rate', reading, offsetAt));
    if (!isPlausible('heart_rate', value)) continue;
    [sum, count, max] = [sum + value, count + 1, Math.max(max, point.get('Max').number() ?? value)];
  }
  const pulse = (field: string, part: string): number | undefined =>
    node.get(field).get('qty').number() || node.get('heartRate').get(part).get('qty').number();
  const figures = {
    start: start.at,
    end: end.at,
    sport: sportOf(nameOf(node)),
    activeMin: (node.get('duration').number() ?? 0) / 60,
    avgHr: pulse('avgHeartRate', 'avg') || sum / count,
    maxHr: pulse('maxHeartRate', 'max') || max,
    distanceM: metresOf(node.get('distance'), post),
  };
  const workout = measuredWorkout({ source: 'apple', device: null }, figures, offsetAt);
  if (workout) post.records.push(workout);
  else post.report(node, 'a workout', IMPLAUSIBLE);
}

/** The name is in the phone's language. Newer versions also give each part's sport in English. */
function nameOf(workout: JsonNode): string {
  const parts = workout.get('activities').items();
  const [sport, ...others] = new Set(parts.map((part) => part.get('activityType').text()));
  return sport && others.length === 0 ? sport : (workout.get('name').text() ?? '');
}

function metresOf(distance: JsonNode, post: Post): number | null {
  const value = distance.get('qty').number();
  if (!value) return null;
  const metres = convert(value, distance.get('units').text() ?? '', 'metres');
  if (metres === null) post.report(distance, 'a distance', UNKNOWN_UNIT);
  return metres;
}
