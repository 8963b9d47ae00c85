import { prepared, type Tx } from '@keely/database';
import type { Fresh } from './entry.js';

// Rows travel as lines of text, which costs both sides far less than arrays or JSON. Nothing need be escaped, since no
// id or header can hold either separator. An empty field is null.
const [ROW, FIELD] = ['\n', '\r'];
const rowsOf = (text: string): string =>
  `(SELECT string_to_array(unnest(string_to_array(${text}, E'\\n')), E'\\r', '') AS f OFFSET 0) AS fields`;

// The payloads travel end to end in one binary value: as text they would be hex, twice the size.
const INSERT = prepared(`
  WITH strings AS (INSERT INTO triggers.signed_strings SELECT f[1], f[2]::uuid FROM ${rowsOf('$1')})
  INSERT INTO triggers.firings
    (received_at, trigger_id, delivery_id, payload, run_id, app_id, scheme, person, person_id, grant_id, scopes,
     content_type)
  SELECT $2, f[1]::uuid, f[2], substr($3::bytea, f[3]::integer, f[4]::integer), f[5]::uuid, f[6]::uuid, f[7], f[8]::uuid,
    f[9]::uuid, f[10]::uuid, string_to_array(f[11], ' '), f[12]
  FROM ${rowsOf('$4')}`);

export function insertFirings(
  tx: Tx,
  fresh: Fresh[],
  signedStrings: { key: string; runId: string }[],
  now: number,
): Promise<unknown> {
  const payloads: Buffer[] = [];
  let place = 1;
  const rows = fresh.map(({ runId, entry }) => {
    const { payload, trigger, connection } = entry;
    const row = [
      trigger.id,
      entry.deliveryId,
      place,
      payload?.length,
      runId,
      trigger.appId,
      entry.signature?.scheme,
      entry.person,
      connection?.personId,
      connection?.grantId,
      entry.scopes?.join(' '),
      entry.contentType,
    ];
    if (payload) payloads.push(payload);
    place += payload?.length ?? 0;
    return row.join(FIELD);
  });
  // Sorted by their keys, so that two groups with deliveries in common cannot each wait for the other.
  return tx.run(INSERT, [
    signedStrings
      .map(({ key, runId }) => key + FIELD + runId)
      .sort()
      .join(ROW),
    new Date(now).toISOString(),
    Buffer.concat(payloads),
    rows.sort().join(ROW),
  ]);
}
