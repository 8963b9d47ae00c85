import type { ConnectedPerson } from '../connections/connection.dto.js';
import { MOST_ROWS, type Api } from '../web/frame/api.js';

/** The app's newest connections, as the options of a select. */
export async function peopleOptions(api: Api): Promise<[value: string, label: string][]> {
  const { data } = await api.page<ConnectedPerson>('/v1/connections', { limit: MOST_ROWS });
  return data.map(({ person, ref }) => [person, ref ? `${ref} (${person.slice(0, 8)})` : person]);
}
