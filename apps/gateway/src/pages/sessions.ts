import { ApiError, hashToken, traceFrom, type Caller } from '@keely/contracts';
import { Database, type Tx } from '@keely/database';
import { Injectable } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Person } from '../accounts/person.entity.js';
import { Credential } from '../credentials/credential.entity.js';
import { issue } from '../credentials/issue.js';
import { Cookies } from './cookies.js';

const SESSION_SECONDS = 30 * 86_400;

/** The person who is signed in. It is a `Caller` for the database, and its `token` is a bearer for `Dispatch`. */
export interface Visitor
  extends Caller, Pick<Person, 'id' | 'email' | 'time_zone' | 'journal_sharing' | 'units' | 'generated'> {}

export async function issueSession(tx: Tx, person_id: string): Promise<string> {
  const expires_at = new Date(Date.now() + SESSION_SECONDS * 1000);
  return (await issue(tx, { kind: 'session', person_id, expires_at })).token;
}

@Injectable()
export class Sessions {
  constructor(
    private readonly database: Database,
    private readonly cookies: Cookies,
  ) {}

  async visitorOf(request: FastifyRequest): Promise<Visitor | undefined> {
    const token = this.cookies.get(request, 'session');
    if (!token || !/^kse_[\w-]+$/.test(token)) return undefined;
    const caller: Caller = { token, requirement: { roles: ['person'] }, trace: traceFrom() };
    try {
      const { id, email, time_zone, journal_sharing, units, generated } = await this.database.as(caller, (tx, who) =>
        tx.orm.findOneByOrFail(Person, { id: who.personId! }),
      );
      return { ...caller, id, email, time_zone, journal_sharing, units, generated };
    } catch (error) {
      if (error instanceof ApiError && error.status === 401) return undefined;
      throw error;
    }
  }

  /** Hands the browser a session from `issueSession`, in place of any that it had. */
  async start(reply: FastifyReply, token: string): Promise<void> {
    await this.revoke(reply.request);
    this.cookies.set(reply, 'session', token, SESSION_SECONDS);
  }

  async end(reply: FastifyReply): Promise<void> {
    await this.revoke(reply.request);
    this.cookies.clear(reply, 'session');
  }

  private async revoke(request: FastifyRequest): Promise<void> {
    const token = this.cookies.get(request, 'session');
    if (token)
      await this.database.system((tx) => tx.orm.delete(Credential, { kind: 'session', hash: hashToken(token) }));
  }
}
