import { setTimeout } from 'node:timers/promises';
import type { ErrorBody } from '@keely/contracts';
import type { Import } from '@keely/health-data';
import { readSettings, Settings, StartError } from '@keely/runtime';
import { Command, Option } from 'commander';
import { request, type Dispatcher } from 'undici';
import { openUpload } from '../importing/local-upload.js';
import { ProgressBar } from '../importing/progress-bar.js';

interface Server {
  url: string;
  key: string;
}

const POLL_MS = 400;
/** An import goes on through a restart of the server, so following it does too. */
const MOST_FAILED_POLLS = 150;

async function call(
  { url, key }: Server,
  path: string,
  options: Partial<Dispatcher.RequestOptions> = {},
): Promise<Import> {
  const headers = { ...options.headers, authorization: `Bearer ${key}` };
  const { statusCode, body } = await request(new URL(path, url), { ...options, headers }).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.path
        ? error
        : new StartError(
            `No answer from ${url}: ${error.code ?? error.message}. Is Keely running there? If not, give --url.`,
          );
    },
  );
  const answer = await body.json().catch(() => {
    throw new StartError(`${url} answered ${statusCode}, and not as Keely does. Check --url.`);
  });
  if (statusCode < 300) return answer as Import;
  throw Object.assign(new StartError((answer as ErrorBody).message), { final: statusCode < 500 && statusCode !== 429 });
}

async function upload(server: Server, path: string, bar: ProgressBar): Promise<string> {
  try {
    const { name, bytes, body } = await openUpload(path, (fraction) => bar.show('Uploading', fraction));
    const headers = { 'content-type': 'application/octet-stream', ...(bytes && { 'content-length': String(bytes) }) };
    return (await call(server, `/v1/imports?name=${encodeURIComponent(name)}`, { method: 'POST', headers, body })).id;
  } catch (error) {
    const { path: unread, code } = error as NodeJS.ErrnoException;
    throw unread ? new StartError(`Cannot read ${unread}: ${code}.`) : error;
  }
}

async function follow(server: Server, id: string, bar: ProgressBar): Promise<Import> {
  for (let failures = 0; ; await setTimeout(POLL_MS)) {
    const report = await call(server, `/v1/imports/${id}`).catch((error: { final?: boolean }) => {
      if (error.final || ++failures > MOST_FAILED_POLLS) throw error;
    });
    if (!report) continue;
    if (report.status === 'done' || report.status === 'failed') return report;
    failures = 0;
    bar.show(report.status === 'queued' ? 'Waiting' : 'Importing', report.progress);
  }
}

function describe({ id, name, source, counts, skipped }: Import): string {
  const kinds = Object.entries(counts).filter(([, { added, updated, unchanged }]) => added + updated + unchanged > 0);
  return [
    `Imported ${name} (${source}) as ${id}`,
    ...kinds.map(
      ([kind, { added, updated, unchanged }]) =>
        `  ${kind.padEnd(8)} ${added} added, ${updated} updated, ${unchanged} unchanged`,
    ),
    ...skipped.map(({ where, reason }) => `  Skipped ${where}: ${reason}`),
  ].join('\n');
}

async function importPath(
  path: string,
  { url = readSettings(Settings).publicUrl, key }: Pick<Server, 'key'> & Partial<Server>,
): Promise<void> {
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? ''))
    throw new StartError('--url must start with http:// or https://.');
  const bar = new ProgressBar();
  const report = await upload({ url, key }, path, bar)
    .then((id) => follow({ url, key }, id, bar))
    .finally(() => bar.clear());
  if (report.status === 'failed') throw new StartError(`Nothing was imported. ${report.error}`);
  console.log(describe(report));
}

export const importCommand = new Command('import')
  .description('import a wearable’s export into your account')
  .argument('<file or folder>', 'the maker’s zip, one loose file, or a folder of them')
  .addOption(new Option('--key <key>', 'your personal key').env('KEELY_KEY').makeOptionMandatory())
  .option('--url <address>', 'where Keely runs (default: KEELY_URL, or this machine’s)')
  .action(importPath);
