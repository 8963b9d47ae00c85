import { setImmediate } from 'node:timers/promises';
import { ApiError, authorize, invalidToken, tracing, type Caller, type Identity } from '@keely/contracts';
import { roleOf, SCHEMA_OF, type ServiceName, type Way } from '@keely/scopes';
import type pg from 'pg';
import type { DataSource } from 'typeorm';
import { Connection, ONE_STATEMENT } from './connection.js';
import { explain, Gone, isConflict } from './faults.js';
import type { Answer, Read } from './read.js';
import { prepared, Tx } from './tx.js';

type Work<T, Context = void> = (tx: Tx, context: Context) => Promise<T>;

// The token is a parameter, never part of the statement's text, and lasts for this transaction only.
const IDENTIFY = prepared(`SELECT consent.caller() AS who FROM set_config('keel.token', $1, true)`);
const LOCK = prepared('SELECT pg_advisory_xact_lock(hashtextextended($1, 0))');
const SHARE_LOCK = prepared('SELECT pg_advisory_xact_lock_shared(hashtextextended($1, 0))');
const NAME_PERSON = prepared(
  `SELECT consent.person_zone($1::text::uuid) AS zone FROM set_config('keel.person', $1, true)`,
);
const NAME_APP = prepared(`SELECT consent.app_exists($1::text::uuid) AS exists FROM set_config('keel.app', $1, true)`);
const ONE_SNAPSHOT = 'ISOLATION LEVEL REPEATABLE READ READ ONLY';
const ATTEMPTS = 4;

/**
 * The only ways to a table. Each runs `work` in one transaction, and again after a deadlock, so `work` must have no
 * effect outside it. Writers hold a lock on their person or app: that orders the change feed, and lets erasure wait
 * for every writer that still saw them alive.
 */
export class Database {
  readonly schema: string;

  constructor(
    private readonly source: DataSource,
    readonly service: ServiceName,
  ) {
    this.schema = SCHEMA_OF[service];
  }

  /** Reads what the credential opens. Its scopes and the rows come from one snapshot. */
  as<T>(caller: Caller, work: Work<T, Identity>): Promise<T> {
    return this.transaction('caller', ONE_SNAPSHOT, caller.trace, async (tx) => work(tx, await admit(tx, caller)));
  }

  /**
   * `as` in one statement, for a table whose policy asks just what the route needs. A row is then proof that the caller
   * may have it, so the token is looked up a second time only to tell a refusal from an empty answer.
   */
  async read<Row>(caller: Caller, { statement, values }: Read<Row>): Promise<Row | undefined> {
    const answer = (await this.transaction('caller', ONE_STATEMENT, caller.trace, (tx) =>
      tx.row<Answer<Row>>(statement, [...values, caller.token]),
    ))!;
    if (answer.found) return answer;
    authorize(answer.who, caller.requirement);
    return undefined;
  }

  /** Writes as the credential. Policies check it again at each statement. */
  async writeAs<T>(caller: Caller, work: Work<T, Identity>): Promise<T> {
    try {
      return await this.transaction('caller', '', caller.trace, async (tx) => {
        const who = await admit(tx, caller);
        await (who.personId ? this.lock(tx, who.personId) : this.shareLock(tx, who.appId!));
        return work(tx, who);
      });
    } catch (error) {
      // A policy may have refused, or a row vanished, because the grant or the account changed in mid-transaction.
      // Then the answer is the refusal that now applies.
      if (!(error instanceof ApiError)) await this.identify(caller);
      throw error;
    }
  }

  /** Who is calling. Throws the refusal, if the route's requirement is not met. */
  identify(caller: Caller): Promise<Identity> {
    return this.as(caller, async (_tx, who) => who);
  }

  /** Whom a request may act for as background work. No policy will see its token there, so the database is asked here. */
  actsFor(caller: Caller, judge: 'own_app' | 'sending_person'): Promise<string> {
    return this.as(caller, async (tx) => {
      const { id } = (await tx.row<{ id: string | null }>(`SELECT consent.${judge}() AS id`))!;
      if (id === null) throw invalidToken();
      return id;
    });
  }

  /** Background work on one person's rows. Throws `Gone` if they were deleted. */
  forPerson<T>(id: string, work: Work<T, { timeZone: string }>, trace?: string): Promise<T> {
    return this.transaction('worker', '', trace, async (tx) => {
      const [, person] = await Promise.all([this.lock(tx, id), tx.row<{ zone: string | null }>(NAME_PERSON, [id])]);
      const { zone } = person!;
      if (zone === null) throw new Gone('The person was deleted.');
      return work(tx, { timeZone: zone });
    });
  }

  /** Background work on one app's rows. Throws `Gone` if it was deleted. */
  forApp<T>(id: string, work: Work<T>, trace?: string): Promise<T> {
    return this.transaction('worker', '', trace, async (tx) => {
      const [, app] = await Promise.all([this.shareLock(tx, id), tx.row<{ exists: boolean }>(NAME_APP, [id])]);
      if (!app!.exists) throw new Gone('The app was deleted.');
      return work(tx);
    });
  }

  /** Reaches the rows of a person or app that was deleted, once no writer is left. */
  erase<T>(subject: 'person' | 'app', id: string, work: Work<T>): Promise<T> {
    return this.transaction('worker', '', undefined, async (tx) => {
      await this.lock(tx, id);
      await tx.run('SELECT set_config($1, $2, true)', [`keel.${subject}`, id]);
      return work(tx);
    });
  }

  /** Work with no caller: sign-in, deliveries, the outbox and jobs. It never sees a health or journal row. */
  system<T>(work: Work<T>, trace?: string): Promise<T> {
    return this.transaction('system', '', trace, work);
  }

  private lock(tx: Tx, id: string): Promise<number> {
    return tx.run(LOCK, [`${this.schema}:${id}`]);
  }

  private shareLock(tx: Tx, id: string): Promise<number> {
    return tx.run(SHARE_LOCK, [`${this.schema}:${id}`]);
  }

  private async transaction<T>(way: Way, mode: string, trace: string | undefined, work: Work<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const span = trace === undefined ? undefined : tracing.start?.(`transaction ${this.schema}`, 'client', trace);
      const runner = this.source.createQueryRunner();
      let connection: Connection | undefined;
      try {
        connection = new Connection((await runner.connect()) as pg.Client);
        // PGlite answers without leaving the microtask queue, so a loop of transactions would starve every socket.
        if (!connection.pipelines) await setImmediate();
        const begun = connection.begin(mode, roleOf(this.service, way));
        // Work can follow in the same round trip: should this fail, the login's own role with no token opens nothing.
        if (!connection.pipelines) await begun;
        // Begun here in one round trip, so TypeORM must be told not to begin its own.
        Object.assign(runner, { isTransactionActive: true, transactionDepth: 1 });
        const tx = new Tx(connection, runner.manager, trace);
        const working = (async () => work(tx))();
        // Both have ended before the connection goes back to the pool.
        await Promise.allSettled([begun, working]);
        const [, result] = await Promise.all([begun, working]);
        await connection.commit();
        for (const callback of tx.onCommit) callback();
        return result;
      } catch (error) {
        const connectionLost = runner.isReleased || !(await connection?.rollBack());
        if (!isConflict(error) || attempt === ATTEMPTS) throw explain(error, connectionLost);
      } finally {
        span?.end();
        await runner.release();
      }
    }
  }
}

async function admit(tx: Tx, { token, requirement }: Caller): Promise<Identity> {
  return authorize((await tx.row<{ who: Identity | null }>(IDENTIFY, [token]))!.who, requirement);
}
