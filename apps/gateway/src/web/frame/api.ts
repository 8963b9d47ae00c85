import type { ApiRequest, Dispatch } from '../../dispatch/dispatch.js';
import type { ApiAnswer } from '../../dispatch/forward.js';

type Query = Record<string, string | number | null | undefined>;

export interface Page<Row> {
  data: Row[];
  next: string | null;
}

export const MOST_ROWS = 400;

/** Leaves out whatever is empty. */
export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]): [string, string][] =>
    value ? [[name, `${value}`]] : [],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** The public API under one credential. Pages get their data in no other way. */
export class Api {
  constructor(
    private readonly dispatch: Dispatch,
    private readonly token: string,
    private readonly trace: string,
  ) {}

  get<T>(path: string, query?: Query): Promise<T> {
    return this.dispatch.call(this.request({ path: withQuery(path, query) }));
  }

  async page<Row>(path: string, query?: Query): Promise<Page<Row>> {
    const page = await this.get<{ data: Row[]; next_cursor?: string; nextCursor?: string }>(path, query);
    return { data: page.data, next: page.next_cursor ?? page.nextCursor ?? null };
  }

  /** Every row of a list, in as few requests as it can. */
  async all<Row>(path: string, query?: Query): Promise<Row[]> {
    const { data, next } = await this.page<Row>(path, { ...query, limit: MOST_ROWS });
    return next ? data.concat(await this.all<Row>(path, { ...query, cursor: next })) : data;
  }

  post<T>(path: string, body?: unknown, headers?: ApiRequest['headers']): Promise<T> {
    return this.dispatch.call(this.request({ method: 'POST', path, body, headers }));
  }

  patch<T>(path: string, body: unknown): Promise<T> {
    return this.dispatch.call(this.request({ method: 'PATCH', path, body }));
  }

  delete(path: string, body?: unknown): Promise<void> {
    return this.dispatch.call(this.request({ method: 'DELETE', path, body }));
  }

  /** The answer to a GET as it is, whatever its status. */
  download(path: string): Promise<ApiAnswer> {
    return this.dispatch.send(this.request({ path }));
  }

  private request(request: Omit<ApiRequest, 'token'>): ApiRequest {
    return { ...request, token: this.token, headers: { ...request.headers, traceparent: this.trace } };
  }
}
