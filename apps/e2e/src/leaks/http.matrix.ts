import { text as textOf } from 'node:stream/consumers';
import { request } from 'undici';
import yauzl from 'yauzl';
import type { Findings, Outcome } from './findings.js';
import type { Holder } from './holders.js';
import { refusalOf, ROUTES, type Refusal, type Terms } from './promises.js';
import { DATE, type World } from './world.js';

const NOT_FOUND: Refusal = { status: 404, error: 'not_found' };
const NOT_ITS_OWN: Refusal = { status: 403, error: 'not_added_by_app' };

async function unzipped(bytes: Buffer): Promise<string> {
  const zip = await yauzl.fromBufferPromise(bytes);
  let text = '';
  for await (const entry of zip.eachEntry()) text += await textOf(await zip.openReadStreamPromise(entry));
  return text;
}

export async function send(
  world: World,
  token: string | null,
  method: string,
  path: string,
  sends?: object,
): Promise<Outcome> {
  const { statusCode, headers, body } = await request(world.keely.url + path, {
    method,
    headers: {
      accept: 'application/json, text/event-stream',
      ...(token && { authorization: `Bearer ${token}` }),
      ...(sends && { 'content-type': 'application/json' }),
    },
    body: sends && JSON.stringify(sends),
  });
  const type = String(headers['content-type']);
  const text = type.includes('zip') ? await unzipped(Buffer.from(await body.arrayBuffer())) : await body.text();
  return { failed: statusCode >= 300, status: statusCode, text, body: type.includes('json') ? JSON.parse(text) : {} };
}

/** The ids of the holder's own things, and of the other person's and the other app's. */
function idsFor({ people, apps }: World, { app = 'alpha' }: Holder): Record<'own' | 'foreign', Record<string, string>> {
  return {
    own: { ...people.ann.ids, ...apps[app].ids, connections: apps.alpha.client.client_id },
    foreign: { ...people.bob.ids, ...apps[app === 'alpha' ? 'beta' : 'alpha'].ids },
  };
}

/** Undefined if there is no id to fill it with. */
function pathOf(template: string, ids: Record<string, string>): string | undefined {
  const [, collection] = /(\w+)\/\{\w*id\}/.exec(template) ?? [];
  if (collection && !ids[collection]) return undefined;
  return template
    .replace('{date}', DATE)
    .replace(/\{\w*id\}/, ids[collection])
    .replace(/changes$/, 'changes?limit=400');
}

/** An app may not learn the person's real id, the id that another app has for them, or that app's own. */
function idsHiddenFrom({ people, apps }: World, { role, app }: Holder): string[] {
  if (role === 'person') return [people.bob.id];
  const other = apps[app === 'beta' ? 'alpha' : 'beta'];
  return [
    people.ann.id,
    people.bob.id,
    other.client.client_id,
    ...Object.values(other.connections).map(({ id }) => id),
  ];
}

async function tryRoute(world: World, holder: Holder, route: string, terms: Terms, findings: Findings): Promise<void> {
  const [method, template] = route.split(' ');
  const { own, foreign } = idsFor(world, holder);
  const refusal = refusalOf(holder, holder.onlyReads && method !== 'GET' ? { ...terms, roles: [] } : terms);

  async function attempt(what: string, path: string, expected: Refusal | undefined): Promise<Outcome> {
    const outcome = await send(world, holder.token, method, path, terms.sends);
    const where = `${what}, with ${holder.label}`;
    findings.judge(what, holder, terms, expected, outcome);
    if (expected && method !== 'GET' && !outcome.failed) findings.leaks.push(`${where} was carried out`);
    const shown = idsHiddenFrom(world, holder).filter((id) => outcome.text.includes(id));
    findings.compare(where, 'the list of hidden ids that it shows', shown, []);
    return outcome;
  }

  const foreignPath = /id\}/.test(template) && !refusal && pathOf(template, foreign);
  if (foreignPath) await attempt(`${route} on somebody else’s`, foreignPath, NOT_FOUND);

  // An owner's own changes would take the world apart, and `tryRuns` judges what an app sees of its own runs.
  const isOwners = !refusal && holder.role !== 'connection';
  if (isOwners && (method !== 'GET' || template.includes('/runs'))) return;
  const path = pathOf(template, own)!;
  const { status, body } = await attempt(route, path, refusal ?? (terms.othersRow ? NOT_ITS_OWN : undefined));
  if (status !== 201 || !path.startsWith('/v1/journal')) return;
  const deleted = await send(world, holder.token, 'DELETE', `${path}/${body.id}`);
  findings.compare(`${route}, with ${holder.label}`, 'deleting what it added', deleted.status, 204);
}

export async function tryRoutes(world: World, holder: Holder, findings: Findings): Promise<void> {
  const tries = Object.entries(ROUTES).map(
    ([route, terms]) => terms && tryRoute(world, holder, route, terms, findings),
  );
  await Promise.all(tries);
}
