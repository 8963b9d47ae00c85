import { opens, type Identity } from '@keely/contracts';
import { prepared, type Tx } from '@keely/database';
import type { DatedPageQuery } from '@keely/runtime';
import { FIGURE_KINDS, type FigureKind } from '../history/figures.js';
import { datePage } from '../http/date-page.js';

type Parts = { date: string } & Record<FigureKind, string | null>;

// Row security hides the parts that the caller may not read, and so also the dates that have no others.
const PARTS = `SELECT d.date,
  (SELECT body::text FROM health.nights WHERE date = d.date) AS nights,
  (SELECT body::text FROM health.days WHERE date = d.date) AS days,
  (SELECT string_agg(body::text, ',' ORDER BY start, id) FROM health.workouts WHERE date = d.date) AS workouts`;
const DATES = FIGURE_KINDS.map(
  (table) => `(SELECT DISTINCT date FROM health.${table}
    WHERE date BETWEEN $1::date AND $2::date AND date < $3::date ORDER BY date DESC LIMIT $4)`,
).join(' UNION ');
const PAGE = prepared(`${PARTS} FROM (${DATES} ORDER BY date DESC LIMIT $4) d ORDER BY d.date DESC`);
const ONE = prepared(`${PARTS} FROM (SELECT $1::date AS date) d`);

export function dayJson(parts: Parts, who: Identity): string {
  const json = { ...parts, workouts: `[${parts.workouts ?? ''}]` };
  const allowed = FIGURE_KINDS.filter((kind) => opens(who, kind)).map((kind) => `"${kind}":${json[kind] ?? 'null'}`);
  const notAllowed = FIGURE_KINDS.filter((kind) => !opens(who, kind));
  return `{"date":"${parts.date}",${allowed.join()},"not_allowed":${JSON.stringify(notAllowed)}}`;
}

export function pageOfDays(tx: Tx, query: DatedPageQuery): Promise<Parts[]> {
  return tx.rows(PAGE, datePage(query));
}

export async function dayOn(tx: Tx, date: string): Promise<Parts> {
  return (await tx.row<Parts>(ONE, [date]))!;
}
