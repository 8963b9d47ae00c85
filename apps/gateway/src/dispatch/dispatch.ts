import { randomUUID } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { ApiError, errorOfAnswer, notFound, type ErrorBody } from '@keely/contracts';
import { Peers } from '@keely/runtime';
import type { ServiceName } from '@keely/scopes';
import { Injectable } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { forward, type ApiAnswer } from './forward.js';
import { Meter } from './meter.js';
import { pathOf, serviceFor } from './routes.js';

export interface ApiRequest {
  token: string;
  method?: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** Under `/v1`, with its query, already encoded. */
  path: string;
  /** A stream or buffer is sent as it is, anything else as JSON. */
  body?: unknown;
  headers?: Record<string, string>;
}

type Payload = string | Buffer | Readable | undefined;

const INSIDE_HEADER = 'x-keely-dispatch';

/** How pages and MCP tools call the API: any `/v1` route, under the same limit and log as a request from outside. */
@Injectable()
export class Dispatch {
  private readonly insideMark = randomUUID();

  constructor(
    private readonly meter: Meter,
    private readonly peers: Peers,
    private readonly http: HttpAdapterHost,
  ) {}

  /** The JSON of a successful answer. Any other is thrown as its `ApiError`. */
  async call<T>(request: ApiRequest): Promise<T> {
    const { status, headers, body } = await this.send(request);
    const bytes = body instanceof Readable ? await buffer(body) : body;
    const json: unknown = bytes.length > 0 ? JSON.parse(bytes.toString()) : undefined;
    if (status < 400) return json as T;
    throw errorOfAnswer(status, json as ErrorBody, headers);
  }

  /** The answer as it is, whatever its status. */
  async send({ token, method = 'GET', path, body, headers: given }: ApiRequest): Promise<ApiAnswer> {
    const isJson = body !== undefined && !(body instanceof Readable) && !Buffer.isBuffer(body);
    const payload = isJson ? JSON.stringify(body) : (body as Payload);
    const headers = {
      ...(body !== undefined && { 'content-type': isJson ? 'application/json' : 'application/octet-stream' }),
      ...given,
      authorization: `Bearer ${token}`,
    };
    try {
      // A path built from a tool's input must not turn into another one on the way.
      if (!path.startsWith('/v1/') || pathOf(path) !== new URL(path, 'http://keely').pathname) throw notFound('route');
      const service = serviceFor(path);
      if (service) return await this.passOn(service, token, { method, path, headers, body: payload });
      const answer = await this.http.httpAdapter
        .getInstance<FastifyInstance>()
        .inject({ method, url: path, headers: { ...headers, [INSIDE_HEADER]: this.insideMark }, payload });
      return { status: answer.statusCode, headers: answer.headers as IncomingHttpHeaders, body: answer.rawPayload };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return { status: error.status, headers: error.headers, body: Buffer.from(JSON.stringify(error.body)) };
    }
  }

  isFromOutside({ headers }: FastifyRequest): boolean {
    return headers[INSIDE_HEADER] !== this.insideMark;
  }

  private async passOn(
    service: ServiceName,
    token: string,
    request: Parameters<typeof forward>[2],
  ): Promise<ApiAnswer> {
    const admission = await this.meter.admit({ token, method: request.method, url: request.path, fromOutside: false });
    try {
      if (admission.refusal) throw admission.refusal;
      const answer = await forward(this.peers, service, request);
      admission.settle(answer.status);
      return { ...answer, headers: { ...answer.headers, ...admission.headers } };
    } catch (error) {
      admission.settle(error instanceof ApiError ? error.status : 500);
      throw error;
    }
  }
}
