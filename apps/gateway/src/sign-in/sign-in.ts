import { createHmac, randomUUID, timingSafeEqual } from 'node:crypto';
import { ApiError, hashToken } from '@keely/contracts';
import { Database } from '@keely/database';
import { Secrets } from '@keely/runtime';
import { Injectable } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Guesses } from '../accounts/guesses.js';
import { Passwords } from '../accounts/passwords.js';
import { normalEmail, Person } from '../accounts/person.entity.js';
import { AnonymousLimit, networkOf } from '../http/anonymous-limit.js';
import { Cookies } from '../pages/cookies.js';
import { issueSession, Sessions } from '../pages/sessions.js';

const KNOWN_SECONDS = 365 * 86_400;

const wrongPassword = (): ApiError => new ApiError(401, 'wrong_password', 'That email and password don’t match.');

@Injectable()
export class SignIn {
  private readonly keys: Buffer[];

  constructor(
    private readonly database: Database,
    private readonly passwords: Passwords,
    private readonly guesses: Guesses,
    private readonly limit: AnonymousLimit,
    private readonly sessions: Sessions,
    private readonly cookies: Cookies,
    secrets: Secrets,
  ) {
    this.keys = secrets.deriveAll('known browsers');
  }

  async withPassword(reply: FastifyReply, typedEmail: string, password: string): Promise<void> {
    await this.limit.count('sign-in', reply.request.ip);
    const email = normalEmail(typedEmail);
    const person = await this.database.system((tx) => tx.orm.findOneBy(Person, { email }));
    const matches = (): Promise<boolean> => this.passwords.matches(password, person?.password_hash);
    if (!(await this.guesses.attempt(email, this.sourceOf(reply, email), matches))) throw wrongPassword();

    const session = await this.database.system(async (tx) => {
      // A password that was changed while this one was being checked must not leave a session behind.
      const where = { id: person!.id, password_hash: person!.password_hash };
      if (!(await tx.orm.findOne(Person, { where, lock: { mode: 'pessimistic_read' } }))) throw wrongPassword();
      return issueSession(tx, person!.id);
    });
    await this.welcome(reply, email, session);
  }

  /** Starts the session, and marks the browser as one that has signed in to this account. */
  async welcome(reply: FastifyReply, email: string, session: string): Promise<void> {
    await this.sessions.start(reply, session);
    this.cookies.set(reply, 'known', this.mark(randomUUID(), normalEmail(email)), KNOWN_SECONDS);
    this.cookies.clear(reply, 'next');
  }

  private sourceOf({ request }: FastifyReply, email: string): { id: string; known: boolean } {
    const mark = this.cookies.get(request, 'known') ?? '';
    const known = this.keys.some((key) =>
      timingSafeEqual(hashToken(mark), hashToken(this.mark(mark.split('.')[0]!, email, key))),
    );
    return { id: known ? mark : networkOf(request.ip), known };
  }

  private mark(browser: string, email: string, key = this.keys[0]!): string {
    return `${browser}.${createHmac('sha256', key).update(`${browser}.${email}`).digest('base64url')}`;
  }
}
