import { DAY, HOUR, MINUTE } from '@keely/history';
import { IMPLAUSIBLE, type Quantity, UNKNOWN_UNIT } from '../apple/healthkit-collector.js';
import { convert } from '../apple/units.js';
import { dayOf } from '../rows/records.js';
import { localDate, type Moment } from '../rows/times.js';
import { isPlausible, isPlausibleSpan } from '../sample-packer.js';
import type { JsonNode } from './json-node.js';
import type { Post } from './post.js';
import { readSleep } from './sleep.js';

const REGROUP = 'set the time grouping to minutes';

const METRICS = new Map<string, { quantity: Quantity; usualUnit?: string }>([
  ['heart_rate', { quantity: 'heart_rate', usualUnit: 'count/min' }],
  ['heart_rate_variability', { quantity: 'hrv_sdnn', usualUnit: 'ms' }],
  ['respiratory_rate', { quantity: 'breathing_rate', usualUnit: 'count/min' }],
  ['resting_heart_rate', { quantity: 'resting_hr', usualUnit: 'count/min' }],
  ['step_count', { quantity: 'steps', usualUnit: 'count' }],
  ['apple_sleeping_wrist_temperature', { quantity: 'wrist_temperature' }],
  ['height', { quantity: 'height' }],
  ['weight_body_mass', { quantity: 'weight' }],
]);

interface Point extends Moment {
  node: JsonNode;
  /** Only readings that were not grouped can have an end. */
  end: number | null;
  value: number;
  unit: string;
}

export function readMetric(metric: JsonNode, post: Post): void {
  const name = (metric.get('name').text() ?? metric.get('name').fail('is missing')).trim().toLowerCase();
  if (name === 'sleep_analysis') return readSleep(metric, post);
  const known = METRICS.get(name);
  if (!known) return post.report(metric, 'this metric', 'is not one that Keely keeps');

  const { quantity, usualUnit = '' } = known;
  const unit = metric.get('units').text() ?? usualUnit;
  const points = metric
    .get('data')
    .items()
    .flatMap((node): Point[] => {
      const value = node.get('qty', 'Avg', 'avg').number();
      if (value === undefined) post.report(node, name, 'has no qty');
      const end = node.get('end', 'endDate');
      const time = node.get('start', 'startDate', 'date').time();
      return value === undefined ? [] : [{ ...time, node, end: end.present ? end.time().at : null, value, unit }];
    });

  const group = groupOf(points);
  if (group === DAY && quantity === 'steps' && isWeekly(points)) {
    return post.report(metric, name, `is grouped by week or longer: ${REGROUP}`);
  }
  const lastStart = points.reduce((last, { at }) => Math.max(last, at), 0);
  const areTotals = quantity === 'steps' && (group > 0 || points.some(isShared));
  for (const point of points) {
    const fault =
      group === DAY
        ? keepDaily(quantity, point, point.at === lastStart, post)
        : keepReading(quantity, point, areTotals ? group || 1000 : null, post);
    post.report(point.node, name, fault);
  }
}

/** The JSON does not say how the app grouped its readings, but the times show it. 0 if they are finer than minutes. */
function groupOf(points: Point[]): number {
  const fits = (length: number): boolean =>
    points.every(({ at, offsetMin, end }) => end === null && (at + offsetMin * MINUTE) % length === 0);
  return [DAY, HOUR, MINUTE].find(fits) ?? 0;
}

function isWeekly(points: Point[]): boolean {
  const starts = points.map(({ at }) => at).sort((a, b) => a - b);
  const gaps = starts.slice(1).map((at, index) => Math.round((at - starts[index]!) / DAY));
  return (
    gaps.length > 0 && gaps.every((days) => days === 7 || (days >= 28 && days <= 31) || days === 365 || days === 366)
  );
}

/** Grouping by seconds spreads each count over its seconds, and joins the devices. */
function isShared({ node, value, end }: Point): boolean {
  return end === null && (!Number.isInteger(value) || Boolean(node.get('source').text()?.includes('|')));
}

function keepReading(quantity: Quantity, point: Point, totalOverMs: number | null, post: Post): string | null {
  const { at: start, offsetMin, value, unit, node } = point;
  const device = totalOverMs ? groupedDevice(totalOverMs) : post.deviceOf(node);
  // A night's temperature is stamped with the time of falling asleep, and belongs to the morning after.
  const end = point.end ?? start + (quantity === 'wrist_temperature' ? 8 * HOUR : (totalOverMs ?? 0));
  return post.collector.addReading(quantity, { device, start, end, value, unit }, () => offsetMin);
}

function keepDaily(quantity: Quantity, point: Point, open: boolean, post: Post): string | null {
  const { at: start, offsetMin, value, unit } = point;
  switch (quantity) {
    case 'steps':
      return keepDailySteps(point, open, post);
    case 'hrv_sdnn':
    case 'breathing_rate': {
      // Spread over the morning, a day's mean stands in for the night that ended then, unless that has readings.
      const mean = { device: groupedDevice(DAY), start, end: start + 12 * HOUR, value, unit, isMean: true };
      return post.collector.addReading(quantity, mean, () => offsetMin);
    }
    case 'heart_rate':
    case 'wrist_temperature':
      return `is grouped by day, which hides when it was measured: ${REGROUP}`;
    default:
      return keepReading(quantity, point, null, post);
  }
}

function keepDailySteps(point: Point, open: boolean, post: Post): string | null {
  const count = convert(point.value, point.unit, 'count');
  if (count === null) return UNKNOWN_UNIT;
  if (!isPlausible('steps', count) || !isPlausibleSpan(point.at, point.at)) return IMPLAUSIBLE;
  const figures = { steps: Math.round(count) || null };
  post.records.push(...dayOf('apple', localDate(point), open, figures));
  return null;
}

/**
 * The app adds up all of a person's devices, and which it names can change between posts. Each grouping is one device
 * of its own, and they sort finest first: a lone minute on the hour, taken for an hour, then hides no other minutes.
 */
function groupedDevice(lengthMs: number): string {
  return `Health Auto Export ${String(lengthMs / 1000).padStart(5, '0')} s`;
}
