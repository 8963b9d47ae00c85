import { MINUTE, type SleepStage } from '@keely/history';
import { IMPLAUSIBLE, UNKNOWN_UNIT } from '../apple/healthkit-collector.js';
import { convert } from '../apple/units.js';
import { rounded } from '../rows/numbers.js';
import { bySpelling } from '../rows/spellings.js';
import { localDate } from '../rows/times.js';
import { isPlausibleSpan } from '../sample-packer.js';
import type { JsonNode } from './json-node.js';
import type { Post } from './post.js';

const NAME = 'sleep_analysis';
/** The app rounds its hours. */
const SLACK_MIN = 5;
/** The app names stages in the phone's language: English, German, French, Spanish, Portuguese, Italian or Dutch here. */
const STAGES = bySpelling<SleepStage>({
  in_bed: 'inbed imbett aulit enlacama nacama aletto',
  asleep: 'asleep unspecified schlafend endormi dormido dormindo addormentato slapend',
  light: 'core kern léger principal essenziale',
  deep: 'deep tief profond profundo sonoprofundo profondo diep',
  rem: 'rem paradoxal',
  awake: 'awake wach éveillé despierto acordado sveglio wakker',
});

export function readSleep(metric: JsonNode, post: Post): void {
  const points = metric.get('data').items();
  const isPiece = (point: JsonNode): boolean => point.get('value').present;
  const unit = metric.get('units').text() ?? 'hr';
  for (const point of points) if (!isPiece(point)) post.report(point, NAME, keepSummary(point, unit, post));
  keepPieces(points.filter(isPiece), post);
}

function keepPieces(points: JsonNode[], post: Post): void {
  const stages = points.map((point) => {
    const name = point.get('value').text() ?? '';
    return STAGES.get(name.toLowerCase().replace(/^asleep(?=.)|[\s_]/g, ''));
  });
  // Keeping only the stages that happen to be known would give a short night.
  const unknown = points[stages.indexOf(undefined)];
  if (unknown) {
    return post.report(
      unknown,
      NAME,
      'has a stage whose name is not known, so none was read: aggregate the sleep data',
    );
  }
  points.forEach((point, index) => {
    const [start, end] = [point.get('startDate', 'start').time(), point.get('endDate', 'end').time()];
    const fault = post.collector.addSleep(post.deviceOf(point), start.at, end.at, stages[index]!, () => end.offsetMin);
    post.report(point, NAME, fault);
  });
}

/** The app writes 0 for whatever was not measured. */
function keepSummary(point: JsonNode, unit: string, post: Post): string | null {
  const minutesPerUnit = convert(3600, unit, 'minutes');
  if (minutesPerUnit === null) return UNKNOWN_UNIT;
  const minutes = (field: string): number => rounded(((point.get(field).number() ?? 0) * minutesPerUnit) / 3600);
  const [core, deep, rem, awake] = [minutes('core'), minutes('deep'), minutes('rem'), minutes('awake')];
  const staged = core + deep + rem;
  // `asleep` is the time without a stage, but some versions put the total there.
  const other = minutes('asleep');
  const total = minutes('totalSleep') || (other >= staged - SLACK_MIN ? Math.max(other, staged) : other + staged);
  const inBed = minutes('inBed');
  if (total === 0 && inBed === 0) return null;

  const phase = total !== 0 ? 'sleep' : 'inBed';
  const [from, to] = [point.get(`${phase}Start`), point.get(`${phase}End`)];
  if (!from.present || !to.present) return `has no ${phase}Start and ${phase}End`;
  const [start, end] = [from.time(), to.time()];
  const room = (end.at - start.at) / MINUTE + SLACK_MIN;
  // The app adds up all sources, so a total that has no room holds two accounts of the same hours.
  const asleep = total > room && staged > 0 && other > 0 ? staged : total;
  const fits = [asleep, core, deep, rem, awake, inBed].every((total) => total >= 0 && total <= 1440);
  if (!isPlausibleSpan(start.at, end.at) || start.at === end.at || !fits || Math.max(asleep, staged) > room) {
    return IMPLAUSIBLE;
  }
  post.records.push({
    kind: 'sleep',
    source: 'apple',
    device: post.deviceOf(point),
    date: localDate(end),
    start: start.at,
    end: end.at,
    startOffsetMin: start.offsetMin,
    endOffsetMin: end.offsetMin,
    main: null,
    asleepMin: rounded(asleep) || null,
    inBedMin: inBed || null,
    lightMin: staged > 0 ? core : null,
    deepMin: staged > 0 ? deep : null,
    remMin: staged > 0 ? rem : null,
    awakeMin: staged > 0 ? awake : awake || null,
    stages: null,
    vitals: null,
  });
  return null;
}
