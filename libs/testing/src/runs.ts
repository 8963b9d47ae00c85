import { ok, type Client } from './client.js';
import { eventually } from './waiting.js';

/** A run, once it has ended. */
export function endOf(app: Client, runId: string): Promise<any> {
  return eventually(async () => {
    const run = await ok(app.get(`/v1/runs/${runId}`));
    if (!run.finishedAt) throw new Error(`This run has not ended: ${JSON.stringify(run)}`);
    return run;
  });
}

/** Makes an agent and starts one run of it, with no trigger. Returns the run as it was queued. */
export async function startRun(
  app: Client,
  agent: object,
  run: { person?: string; payload?: unknown } = {},
): Promise<any> {
  const { id } = await ok(app.post('/v1/agents', { name: 'Test agent', ...agent }));
  return ok(app.post(`/v1/agents/${id}/runs`, run));
}

/** The same, once the run has ended. */
export async function runAgent(...given: Parameters<typeof startRun>): Promise<any> {
  return endOf(given[0], (await startRun(...given)).id);
}
