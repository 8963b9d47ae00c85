import { opens, type Identity } from '@keely/contracts';
import { prepared, type Tx } from '@keely/database';
import type { DatedPageQuery } from '@keely/runtime';
import { FIGURE_KINDS, type FigureKind } from '../history/figures.js';
import { datePage } from '../http/date-page.js';

type Parts = { date: string } & Record<FigureKind, string | null>;

// Row security hides the parts that the caller may not read, and so also the dates that have no others.
const PARTS = `SELECT d.date,
  (SELECT body::text FROM health.nights WHERE person_id = $1 AND date = d.date) AS nights,
  (SELECT body::text FROM health.days WHERE person_id = $1 AND date = d.date) AS days,
  (SELECT string_agg(body::text, ',' ORDER BY start, id) FROM health.workouts WHERE person_id = $1 AND date = d.date) AS workouts`;
const DATES = FIGURE_KINDS.map(
  (table) => `(SELECT DISTINCT date FROM health.${table}
    WHERE person_id = $1 AND date BETWEEN $2::date AND $3::date AND date < $4::date ORDER BY date DESC LIMIT $5)`,
).join(' UNION ');
const PAGE = prepared(`${PARTS} FROM (${DATES} ORDER BY date DESC LIMIT $5) d ORDER BY d.date DESC`);
const ONE = prepared(`${PARTS} FROM (SELECT $2::date AS date) d`);

function dayJson(parts: Parts, who: Identity): string {
  const json = { ...parts, workouts: `[${parts.workouts ?? ''}]` };
  const allowed = FIGURE_KINDS.filter((kind) => opens(who, kind)).map((kind) => `"${kind}":${json[kind] ?? 'null'}`);
  const notAllowed = FIGURE_KINDS.filter((kind) => !opens(who, kind));
  return `{"date":"${parts.date}",${allowed.join()},"not_allowed":${JSON.stringify(notAllowed)}}`;
}

export async function listDays(
  tx: Tx,
  who: Identity,
  query: DatedPageQuery,
): Promise<{ date: string; body: string }[]> {
  const rows = await tx.rows<Parts>(PAGE, [who.personId, ...datePage(query)]);
  return rows.map((parts) => ({ date: parts.date, body: dayJson(parts, who) }));
}

export async function findDay(tx: Tx, who: Identity, date: string): Promise<string> {
  return dayJson((await tx.row<Parts>(ONE, [who.personId, date]))!, who);
}
