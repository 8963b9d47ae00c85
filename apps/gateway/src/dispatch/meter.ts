import { invalidToken, rateLimited, type ApiError } from '@keely/contracts';
import { SharedState, type Limiter } from '@keely/runtime';
import { Injectable } from '@nestjs/common';
import { AccessLog } from '../access-log/access-log.js';
import { GatewaySettings } from '../gateway.settings.js';
import { Holders, type Holder } from './holders.js';
import { pathOf, scopesAskedBy } from './routes.js';

export interface MeteredRequest {
  token: string;
  method: string;
  url: string;
  /** False for a request that a page or an MCP tool made. */
  fromOutside: boolean;
}

export interface Admission {
  /** For the answer, whatever it is. */
  headers: Record<string, string>;
  refusal?: ApiError;
  /** Call it once the status is known, and before the caller has the answer. */
  settle(status: number): void;
}

/** The rate limit and the access log, which every `/v1` request passes. */
@Injectable()
export class Meter {
  private readonly limit: number;
  private readonly limiter: Limiter;

  constructor(
    private readonly holders: Holders,
    private readonly accessLog: AccessLog,
    state: SharedState,
    settings: GatewaySettings,
  ) {
    this.limit = settings.API_RATE_LIMIT_PER_MINUTE;
    this.limiter = state.limiter('api', this.limit, 60);
  }

  async admit({ token, method, url, fromOutside }: MeteredRequest): Promise<Admission> {
    const holder = await this.holders.of(token);
    if (!holder) throw invalidToken();
    const settle = (status: number): void => {
      // Or a revoked token could go on using up its connection's limit.
      if (status === 401) this.holders.forget(token);
      const path = pathOf(url);
      this.accessLog.record(holder, { method, path, status, scopes: scopesAskedBy(method, path) });
    };
    if (fromOutside && holder.audience?.endsWith('/mcp')) {
      const refusal = invalidToken('This token was issued for /mcp. For the API, ask for one without that resource.');
      return { headers: {}, refusal, settle };
    }
    if (holder.kind === 'run') return { headers: {}, settle };
    const { headers, refusal } = await this.count(holder);
    return { headers, refusal, settle };
  }

  private async count({ kind, id, grantId }: Holder): Promise<Omit<Admission, 'settle'>> {
    const { allowed, remaining, resetSeconds } = await this.limiter.consume(kind === 'preview' ? id : (grantId ?? id));
    const headers = {
      ratelimit: `"api";r=${remaining};t=${resetSeconds}`,
      'ratelimit-policy': `"api";q=${this.limit};w=60`,
      'ratelimit-limit': String(this.limit),
      'ratelimit-remaining': String(remaining),
      'ratelimit-reset': String(resetSeconds),
    };
    if (allowed) return { headers };
    const message = `Each connection or key may make ${this.limit} requests a minute. Try again in ${resetSeconds} s.`;
    return { headers, refusal: rateLimited(message, resetSeconds) };
  }
}
