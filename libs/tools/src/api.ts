import type { ToolHost } from './tool.js';

export interface Page<Row> {
  data: Row[];
  next_cursor: string | null;
}

export async function get<Answer>(
  host: ToolHost,
  path: string,
  query: Record<string, string | number | undefined> = {},
): Promise<Answer> {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
  return (await host.request({ method: 'GET', path: search.size > 0 ? `${path}?${search}` : path })) as Answer;
}
