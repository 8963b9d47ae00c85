import type { Events } from '@keely/contracts';
import type { Fresh } from './entry.js';

const RUNS_AN_EVENT = 50;

interface Fired {
  data: Events['trigger.fired'];
  trace: string | undefined;
}

/** As few events as keep each agent's runs in order: an event for each run would cost as much as storing it. */
export function firedEvents(fresh: Fresh[]): Fired[] {
  const events: Fired[] = [];
  const latestOfAgent = new Map<string, Fired>();
  for (const { runId, entry } of fresh) {
    const { id: triggerId, agentId, appId } = entry.trigger;
    const latest = latestOfAgent.get(agentId);
    if (
      latest?.data.triggerId === triggerId &&
      latest.trace === entry.trace &&
      latest.data.runIds.length < RUNS_AN_EVENT
    ) {
      latest.data.runIds.push(runId);
    } else {
      events.push({ data: { runIds: [runId], triggerId, agentId, appId }, trace: entry.trace });
      latestOfAgent.set(agentId, events.at(-1)!);
    }
  }
  return events;
}
