export interface Answer {
  status: number;
  headers: Headers;
  /** Parsed if it is JSON, else the text. */
  body: any;
}

type HeaderValues = Record<string, string>;

/** Speaks to a Keely over HTTP, as one credential or none. A Buffer is sent as it is, anything else as JSON. */
export class Client {
  constructor(
    readonly url: string,
    readonly token?: string,
  ) {}

  async request(method: string, path: string, body?: unknown, headers: HeaderValues = {}): Promise<Answer> {
    const isJson = body !== undefined && !Buffer.isBuffer(body);
    const response = await fetch(this.url + path, {
      method,
      redirect: 'manual',
      headers: {
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...(isJson && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: isJson ? JSON.stringify(body) : (body as Buffer | undefined),
    });
    const text = await response.text();
    const parses = text && response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: parses ? JSON.parse(text) : text };
  }

  get(path: string, headers?: HeaderValues): Promise<Answer> {
    return this.request('GET', path, undefined, headers);
  }

  post(path: string, body?: unknown, headers?: HeaderValues): Promise<Answer> {
    return this.request('POST', path, body, headers);
  }

  patch(path: string, body: unknown): Promise<Answer> {
    return this.request('PATCH', path, body);
  }

  delete(path: string, body?: unknown): Promise<Answer> {
    return this.request('DELETE', path, body);
  }
}

/** The body of an answer that must have succeeded. */
export async function ok(pending: Promise<Answer>): Promise<any> {
  const { status, body } = await pending;
  if (status >= 300) throw new Error(`Expected success, but got ${status}: ${JSON.stringify(body)}`);
  return body;
}
