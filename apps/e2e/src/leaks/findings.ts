import { isDeepStrictEqual } from 'node:util';
import { markersFor, type Holder } from './holders.js';
import { markersIn, SCOPE_OF, type Kind } from './markers.js';
import { notAllowedOf, type Refusal, type Terms } from './promises.js';

export const EVERY_KIND = [...Object.keys(SCOPE_OF), 'agents'] as Kind[];

export interface Outcome {
  failed: boolean;
  /** Left out where the protocol has none. */
  status?: number;
  text: string;
  body: any;
}

/** What a matrix found, one line each. */
export class Findings {
  /** Something was read or changed that the credential does not open. */
  readonly leaks: string[] = [];
  /** Nothing leaked, but the answer is not the promised one. */
  readonly mismatches: string[] = [];
  /** How many requests or statements were judged. */
  checked = 0;

  compare(where: string, what: string, got: unknown, promised: unknown): void {
    if (isDeepStrictEqual(JSON.parse(JSON.stringify([got])), JSON.parse(JSON.stringify([promised])))) return;
    this.mismatches.push(`${where}: ${what} is ${JSON.stringify(got)}, not ${JSON.stringify(promised)}`);
  }

  /** A marker outside `entitled` is a leak. Short of that, there must be exactly the `promised` ones. */
  compareMarkers(where: string, text: string, entitled: string[], promised: string[]): void {
    this.checked++;
    const found = markersIn(text);
    const leaked = found.filter((marker) => !entitled.includes(marker));
    if (leaked.length > 0) this.leaks.push(`${where} shows ${leaked.join(', ')}`);
    else this.compare(where, 'the data', found.sort(), promised.toSorted());
  }

  judge(what: string, holder: Holder, terms: Terms, refusal: Refusal | undefined, outcome: Outcome): void {
    const where = `${what}, with ${holder.label}`;
    const { failed, status, text, body } = outcome;
    this.compareMarkers(where, text, markersFor(holder, EVERY_KIND), refusal ? [] : markersFor(holder, terms.shows));
    const got = failed
      ? { status: status ?? refusal?.status, error: body.error, scope: body.scope, scopes: body.scopes }
      : null;
    this.compare(where, 'the refusal', got, refusal);
    if (failed || !terms.parts) return;
    this.compare(where, 'not_allowed', (body.data?.[0] ?? body).not_allowed, notAllowedOf(holder, terms));
  }

  expectNone(): void {
    expect({ leaks: this.leaks.slice(0, 20), mismatches: this.mismatches.slice(0, 20) }).toEqual({
      leaks: [],
      mismatches: [],
    });
    expect(this.checked).toBeGreaterThan(0);
  }
}
