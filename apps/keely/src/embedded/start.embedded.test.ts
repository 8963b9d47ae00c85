import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, ok, signUp, startEmbedded } from '@keely/testing';

/** Loaded into the server before Keely, to note what it syncs, binds and loads. */
const SPY = `
const fs = require('node:fs');
const { Server } = require('node:net');
const note = (line) => fs.appendFileSync(__dirname + '/seen', line + '\\n');
const { fsyncSync } = fs;
fs.fsyncSync = (file) => (fsyncSync(file), note('synced ' + fs.fstatSync(file).ino));
const { listen } = Server.prototype;
Server.prototype.listen = function (...given) {
  return listen.apply(this.once('listening', () => note('bound ' + this.address().address)), given);
};
require('node:module').syncBuiltinESMExports();
process.on('exit', () => Object.keys(require.cache).forEach((path) => note('loaded ' + path)));
`;

const scratch = mkdtempSync(join(tmpdir(), 'keely-spy-'));
const seen = (verb) => readFileSync(join(scratch, 'seen'), 'utf8').match(new RegExp(`(?<=^${verb} ).*`, 'gm')) ?? [];
let keely, folder;

beforeAll(async () => {
  writeFileSync(join(scratch, 'spy.cjs'), SPY);
  keely = await startEmbedded({ NODE_OPTIONS: `--require "${join(scratch, 'spy.cjs')}"` }, { firstStart: true });
  folder = keely.address.operatorEnv.KEELY_DATA_DIR;
});

afterAll(async () => {
  await keely?.stop();
  rmSync(scratch, { recursive: true });
});

test('it listens on loopback only, unless told otherwise', () => {
  expect(new Set(seen('bound'))).toEqual(new Set(['127.0.0.1']));
});

test('only its owner can read the folder, the secret and the control token', () => {
  const modeOf = (name) => (statSync(join(folder, name)).mode & 0o777).toString(8);
  expect(['.', 'secret', 'control.json'].map(modeOf)).toEqual(['700', '600', '600']);
});

test('a second start on the folder is refused, and the first goes on', async () => {
  const { code, stderr } = await keely.command(['start'], { PORT: String(await freePort()) });
  expect([code, stderr]).toEqual([1, expect.stringContaining(`Another Keely is already running on ${folder}`)]);
  await ok(keely.client().get('/readyz'));
});

test('a bad setting stops the start with its name', async () => {
  const { code, stderr } = await keely.command(['start'], { PORT: 'eighty', KEELY_SECRET: 'short' });
  expect([code, stderr.match(/^\w+/gm)]).toEqual([1, ['PORT', 'KEELY_SECRET']]);
});

test('the write-ahead log is synced to disk before a write is acknowledged', async () => {
  const person = await signUp(keely);
  const log = join(folder, 'postgres', 'pg_wal');
  const logFiles = readdirSync(log).map((name) => String(statSync(join(log, name)).ino));
  const syncs = () => seen('synced').filter((inode) => logFiles.includes(inode)).length;
  for (let write = 0; write < 5; write++) {
    const before = syncs();
    await ok(person.post('/v1/journal/entries', { date: '2026-05-04', text: 'Kept' }));
    expect(syncs()).toBeGreaterThan(before);
  }
});

test('SIGTERM ends it cleanly, and it never loaded Kafka’s, Prometheus’s or OpenTelemetry’s client', async () => {
  await keely.program.kill('SIGTERM');
  expect(keely.program.exitCode).toBe(0);
  expect(seen('loaded')).toContainEqual(expect.stringContaining('fs-native-extensions'));
  expect(seen('loaded').filter((path) => /kafkajs|prom-client|@opentelemetry.(sdk|exporter)/.test(path))).toEqual([]);
});
