import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Embedded } from '../embedded/start-embedded.js';
import { makeDemo, type Demo } from './demo.js';

const FILE = 'demo.json';

/** Makes the demo on a folder's first start, and says how to try it on every start. */
export async function showDemo(embedded: Embedded, url: string): Promise<string> {
  const { folder } = embedded;
  if (!existsSync(folder.path(FILE))) folder.writePrivate(FILE, JSON.stringify(await makeDemo(embedded)));
  const demo = JSON.parse(readFileSync(folder.path(FILE), 'utf8')) as Demo;
  // In full, since a checkout’s command is not on the PATH.
  const keely = `node "${fileURLToPath(new URL('keely.js', import.meta.url))}"`;
  return `
This is a demo, and its person’s data is generated. Sign in at ${url}/sign-in
  Email     ${demo.email}
  Password  ${demo.password}

Read a day with a key that holds nights and days, but not workouts:
  curl ${url}/v1/days/${demo.date} -H 'Authorization: Bearer ${demo.scopedKey}'

Start the agent with a signed webhook. It adds a journal entry once, however often you send this:
  echo '{"date":"${demo.date}"}' | ${keely} send ${url}/hooks/${demo.triggerId} --id first --secret ${demo.triggerSecret} -

See its runs:
  curl ${url}/v1/agents/${demo.agentId}/runs -H 'Authorization: Bearer ${demo.apiKey}'
`;
}
