import { type Files, zipOf } from './zip.js';

type Attributes = Record<string, string | number | undefined>;

export const APPLE_DTD = `<!DOCTYPE HealthData [
<!-- HealthKit Export Version: 14 -->
<!ELEMENT HealthData (ExportDate,Me,(Record|Correlation|Workout|ActivitySummary)*)>
<!ATTLIST HealthData
  locale CDATA #REQUIRED
>
]>`;

/** An instant as Apple writes it: `2026-01-24 09:09:00 +0100`. */
export function appleTime(instant: number, offsetMin = 0): string {
  const wall = new Date(instant + offsetMin * 60_000).toISOString();
  const offset = Math.floor(Math.abs(offsetMin) / 60) * 100 + (Math.abs(offsetMin) % 60);
  return `${wall.slice(0, 10)} ${wall.slice(11, 19)} ${offsetMin < 0 ? '-' : '+'}${String(offset).padStart(4, '0')}`;
}

export function appleElement(name: string, attributes: Attributes, children: string[] = []): string {
  const escapes: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${String(value).replace(/[&<>"]/g, (character) => escapes[character]!)}"`);
  const opening = `<${name}${written.join('')}`;
  return children.length === 0 ? `${opening}/>` : `${opening}>\n  ${children.join('\n  ')}\n </${name}>`;
}

export interface AppleEntry {
  /** As written, or an instant. */
  start: string | number;
  end?: string | number;
  source?: string;
  /** Written as HKTimeZone. */
  timeZone?: string;
  attributes?: Attributes;
  children?: string[];
}

/** `type` is HealthKit's name without its prefix, such as `HeartRate`. */
export function appleQuantity(type: string, value: number | string, unit: string, entry: AppleEntry): string {
  return element('Record', { type: `HKQuantityTypeIdentifier${type}`, unit, value }, entry);
}

/** `stage` is HealthKit's name without its prefix, such as `AsleepCore`. */
export function appleSleep(stage: string, entry: AppleEntry): string {
  const type = 'HKCategoryTypeIdentifierSleepAnalysis';
  return element('Record', { type, value: `HKCategoryValueSleepAnalysis${stage}` }, entry);
}

export function appleWorkout(sport: string, entry: AppleEntry): string {
  return element('Workout', { workoutActivityType: `HKWorkoutActivityType${sport}` }, entry);
}

export function appleStatistics(type: string, figures: Attributes): string {
  return appleElement('WorkoutStatistics', { type: `HKQuantityTypeIdentifier${type}`, ...figures });
}

export function appleXml(elements: string[], { doctype = APPLE_DTD }: { doctype?: string } = {}): string {
  const body = elements.map((text) => ` ${text}\n`).join('');
  return `<?xml version="1.0" encoding="UTF-8"?>\n${doctype}\n<HealthData locale="en_GB">\n${body}</HealthData>\n`;
}

/** With the clinical copy and a route beside the export, as a phone makes it. */
export function appleZip(xml: string, name = 'export.xml', others: Files = {}): Promise<Buffer> {
  return zipOf({
    'apple_health_export/export_cda.xml':
      '<?xml version="1.0"?>\n<ClinicalDocument xmlns="urn:hl7-org:v3"><title>Health Data Export</title></ClinicalDocument>',
    [`apple_health_export/${name}`]: xml,
    'apple_health_export/workout-routes/route_2026-01-14_4.30pm.gpx':
      '<?xml version="1.0"?>\n<gpx version="1.1"><trk><trkseg><trkpt lon="0.1" lat="51.5"/></trkseg></trk></gpx>',
    ...others,
  });
}

function element(name: string, own: Attributes, entry: AppleEntry): string {
  const { start, end = start, source = 'Apple Watch', timeZone, attributes, children = [] } = entry;
  const written = (time: string | number): string => (typeof time === 'number' ? appleTime(time) : time);
  const zone = timeZone ? [appleElement('MetadataEntry', { key: 'HKTimeZone', value: timeZone })] : [];
  const all = { ...own, sourceName: source, startDate: written(start), endDate: written(end), ...attributes };
  return appleElement(name, all, [...zone, ...children]);
}
