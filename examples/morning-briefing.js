// Sets up a model agent that writes a briefing to each person's journal when their night arrives, and tries it once.
// The app needs the scopes nights, days, journal and journal:write, and a model that the operator has allowed it.
//   KEELY_API_KEY=<the app's API key> node examples/morning-briefing.js [date]
import { client, endOfRun, firstPerson, setting, stop } from './keely.js';

const call = client(setting('KEELY_API_KEY', 'your app’s API key'));
const person = await firstPerson(call);
const [model] = (await call('GET', '/v1/models')).data;
if (!model) stop('This app has no model yet. See docs/models.md.');

const briefing = {
  name: 'Morning briefing',
  model: model.name,
  tools: ['get_day', 'get_normals', 'add_journal_entry'],
  maxSteps: 12,
  instructions: `Write a morning briefing for the date in the payload, or for today if it has none.
1. Call get_day for that date, and get_normals.
2. In three plain sentences, give Recovery and what moved it, how sleep and HRV compare with the normals, and the Load to aim for. Use only numbers that the tools gave you. Give no medical advice.
3. Call add_journal_entry once, with that date and the briefing. Then answer with the briefing.`,
};

// Running this again updates the agent, so that nobody gets two briefings.
let agent = (await call('GET', '/v1/agents?limit=400')).data.find(({ name }) => name === briefing.name);
if (agent) await call('PATCH', `/v1/agents/${agent.id}`, briefing);
else {
  agent = await call('POST', '/v1/agents', briefing);
  await call('POST', `/v1/agents/${agent.id}/triggers`, { kind: 'event', on: 'nights' });
}

const { id } = await call('POST', `/v1/agents/${agent.id}/runs`, { person, payload: { date: process.argv[2] } });
const run = await endOfRun(call, id);
for (const { tool, status, error } of run.steps) console.log(`${tool}: ${error?.message ?? status}`);
if (run.status !== 'succeeded') stop(`The run ended as ${run.status}. ${run.error?.message ?? ''}`);
console.log(`\n${run.output}\n\n(${run.usage.inputTokens + run.usage.outputTokens} tokens)`);
