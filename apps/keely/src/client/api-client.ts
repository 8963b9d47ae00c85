import type { Readable } from 'node:stream';
import type { ErrorBody } from '@keely/contracts';
import { StartError } from '@keely/runtime';
import { request, type Dispatcher } from 'undici';

/** An error that Keely answered with. */
export class Refusal extends StartError {
  readonly code: string;

  constructor(
    readonly status: number,
    { error, message }: ErrorBody,
  ) {
    super(message);
    this.code = error;
  }
}

/** Calls Keely's public API, as any app does. */
export class ApiClient {
  constructor(
    private readonly url: string,
    private readonly token?: string,
  ) {}

  call<T>(route: `${'GET' | 'POST' | 'PATCH'} /${string}`, body?: object): Promise<T> {
    const [method, path] = route.split(' ') as [string, string];
    const json = body && { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
    return this.send(path, { method, ...json });
  }

  upload<T>(path: string, body: Readable | Buffer, bytes?: number): Promise<T> {
    const headers = { 'content-type': 'application/octet-stream', ...(bytes && { 'content-length': String(bytes) }) };
    return this.send(path, { method: 'POST', headers, body });
  }

  private async send<T>(path: string, options: Partial<Dispatcher.RequestOptions>): Promise<T> {
    const { url, token } = this;
    const headers = { ...options.headers, ...(token && { authorization: `Bearer ${token}` }) };
    const { statusCode, body } = await request(new URL(path, url), { ...options, headers }).catch(
      (error: NodeJS.ErrnoException) => {
        // A file of the upload could not be read.
        if (error.path) throw error;
        throw new StartError(
          `No answer from ${url}: ${error.code ?? error.message}. Is Keely running there? If not, give --url.`,
        );
      },
    );
    const answer = await body.json().catch(() => {
      throw new StartError(`${url} answered ${statusCode}, and not as Keely does. Check --url.`);
    });
    if (statusCode >= 300) throw new Refusal(statusCode, answer as ErrorBody);
    return answer as T;
  }
}
