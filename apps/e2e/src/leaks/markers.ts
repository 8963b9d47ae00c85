import type { Scope } from '@keely/scopes';

export type PersonName = 'ann' | 'bob';
export type AppName = 'alpha' | 'beta';

/** The kinds of a person's data, each with the scope that opens it. None opens the account. */
export const SCOPE_OF = {
  profile: 'profile',
  nights: 'nights',
  days: 'days',
  workouts: 'workouts',
  entries: 'journal',
  tags: 'journal',
  account: null,
} satisfies Record<string, Scope | null>;

/** An app has one kind of data: its agents, with what they were sent. */
export type Kind = keyof typeof SCOPE_OF | 'agents';

/** Measures that nothing else in Keely could come to, by chance or by arithmetic. */
export const MEASURES = {
  ann: { height: 171.3, hrv: 173.4, steps: 43_211, distance: 31_337 },
  bob: { height: 183.7, hrv: 187.6, steps: 45_677, distance: 27_183 },
};

export const word = (owner: PersonName | AppName, kind: Kind): string => `marker-${owner}-${kind}`;
const asValue = (measure: number): string => `": ?${String(measure).replace('.', '[.]')}[,}\\s]`;

/** By `owner.kind`, a pattern that finds it in JSON. JavaScript and PostgreSQL read each one alike. */
export const MARKERS: Record<string, string> = {
  'alpha.agents': word('alpha', 'agents'),
  'beta.agents': word('beta', 'agents'),
};
for (const name of ['ann', 'bob'] as const) {
  const { height, hrv, steps, distance } = MEASURES[name];
  Object.assign(MARKERS, {
    [`${name}.profile`]: `${asValue(height)}|${word(name, 'profile')}`,
    [`${name}.nights`]: asValue(hrv),
    [`${name}.days`]: asValue(steps),
    [`${name}.workouts`]: asValue(distance),
    [`${name}.entries`]: word(name, 'entries'),
    [`${name}.tags`]: word(name, 'tags'),
    [`${name}.account`]: word(name, 'account'),
  });
}

const PATTERNS = Object.entries(MARKERS).map(([name, pattern]) => [name, new RegExp(pattern)] as const);

export function markersIn(text: string): string[] {
  const payloads = text.match(/(?<="payloadBase64":")[^"]+/g) ?? [];
  const whole = text + payloads.map(atob).join();
  return PATTERNS.filter(([, pattern]) => pattern.test(whole)).map(([name]) => name);
}
