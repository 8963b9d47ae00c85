// A webhook that logs a coffee as a tag, for a button or a coffee machine to call.
// The app needs the scopes journal and journal:write.
//   KEELY_API_KEY=<the app's API key> node examples/coffee-webhook.js setup
//   HOOK_URL=<url> HOOK_SECRET=<secret> node examples/coffee-webhook.js send [drink]
import { createHmac, randomUUID } from 'node:crypto';
import { client, firstPerson, setting, stop } from './keely.js';

async function setup() {
  const call = client(setting('KEELY_API_KEY', 'your app’s API key'));
  const person = await firstPerson(call);
  const agent = await call('POST', '/v1/agents', {
    name: 'Coffee log',
    steps: [{ id: 'tag', tool: 'add_journal_tag', if: 'payload.drink != "decaf"', input: { name: 'coffee' } }],
  });
  const { url, secret } = await call('POST', `/v1/agents/${agent.id}/triggers`, { kind: 'webhook', person });
  console.log(`export HOOK_URL=${url} HOOK_SECRET=${secret}`);
}

// The sender holds only the trigger's secret, which reads nothing.
async function send(drink = 'coffee') {
  const [url, secret] = ['HOOK_URL', 'HOOK_SECRET'].map((name) => setting(name, 'what setup printed'));
  const body = JSON.stringify({ drink });
  const deliveryId = randomUUID();
  const seconds = Math.floor(Date.now() / 1000);
  const signature = createHmac('sha256', secret).update([seconds, deliveryId, body].join('.')).digest('hex');
  const headers = { 'keel-delivery-id': deliveryId, 'keel-signature': `t=${seconds},v2=${signature}` };
  const { runId, message } = await (await fetch(url, { method: 'POST', headers, body })).json();
  console.log(`Started run ${runId ?? stop(message)}`);
}

const [command, drink] = process.argv.slice(2);
if (command === 'setup') await setup();
else if (command === 'send') await send(drink);
else stop('Give a command: setup, or send [drink].');
