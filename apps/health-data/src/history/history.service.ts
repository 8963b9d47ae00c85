import { randomUUID } from 'node:crypto';
import type { ChangedKind } from '@keely/contracts';
import { Database, type Tx } from '@keely/database';
import { DIGEST_VERSION, localDate, recordDatesFor, type Settings } from '@keely/history';
import { Outbox } from '@keely/messaging';
import { Injectable } from '@nestjs/common';
import { settingsOf } from '../profile/profile.js';
import { fingerprint } from '../records/record.codec.js';
import { FIRST_DATE } from '../records/records.queries.js';
import { Threads } from '../threads/threads.service.js';
import { deleteOtherDigests } from './digests.queries.js';
import { DigestsService, type Digesting } from './digests.service.js';
import { byKind, FIGURE_KINDS, type Differences, type Published } from './figures.js';
import { publishedAfter, publishFigures, publishNormals } from './figures.queries.js';
import { findHistory, findInherited, saveHistory } from './histories.queries.js';
import type { Checkpoint, HistoryRow } from './history.entity.js';
import type { Scored } from './scoring.task.js';
import { Turns } from './turns.js';

/** What a revision starts from. Without a checkpoint it scores the whole history. */
interface Basis {
  history: HistoryRow;
  settings: Settings;
  start: Checkpoint | null;
}

interface Revision extends Digesting {
  /** The zone that the account will have once this is published, if that is not the one it has. */
  timeZone?: string;
}

export interface Addition extends Pick<Revision, 'onProgress' | 'timeZone'> {
  personId: string;
  adding: string;
  trace: string;
  /** Runs once the slow part is over, just before the import is published. Returns what it changed in the journal. */
  whenReady(): Promise<ChangedKind[]>;
  /** Runs in the transaction that publishes it. */
  onPublish(tx: Tx, differences: Differences): Promise<void>;
}

type Importing = Pick<Addition, 'onPublish'> & { journalKinds: ChangedKind[] };

const keyOf = (settings: Settings): string => fingerprint(JSON.stringify([DIGEST_VERSION, settings]));

/**
 * Keeps nights, days and workouts equal to what a person's records and settings give. They are computed outside any
 * transaction and published in one, if the history's version is still the one that they were computed from.
 */
@Injectable()
export class HistoryService {
  /** Only spares this process from computing what it would have to throw away. The version is what keeps replicas right. */
  private readonly turns = new Turns();

  constructor(
    private readonly database: Database,
    private readonly digests: DigestsService,
    private readonly threads: Threads,
    private readonly outbox: Outbox,
  ) {}

  /** Publishes whatever is stale, after `change` if there is one. Null if nothing was. */
  refresh(personId: string, trace: string, change?: () => Promise<void>): Promise<Differences | null> {
    return this.turns.take(personId, async () => {
      await change?.();
      return this.revise({ personId, known: new Map() }, trace);
    });
  }

  /** Publishes an import whose records are staged. Syncs go on while its dates are merged. */
  async add({ trace, whenReady, onPublish, ...view }: Addition): Promise<void> {
    const work: Revision = { ...view, known: new Map() };
    await this.digests.after(FIRST_DATE, work, (await this.basisOf(work)).settings);
    const journalKinds = await whenReady();
    await this.turns.take(work.personId, async () => {
      // Or the import's report would claim changes that are not its own.
      await this.revise({ personId: work.personId, known: work.known }, trace);
      await this.revise({ ...work, onProgress: undefined }, trace, { onPublish, journalKinds });
    });
  }

  private async revise(work: Revision, trace: string, importing?: Importing): Promise<Differences | null> {
    const { personId } = work;
    for (;;) {
      const basis = await this.basisOf(work);
      if (!work.adding && basis.history.staleFrom === null) return null;
      const { dates, scored } = await this.score(work, basis);
      const publish = async (tx: Tx, { timeZone }: { timeZone: string }): Promise<boolean> => {
        const history = await findHistory(tx, personId);
        const sameZone = (work.timeZone ?? timeZone) === basis.settings.timeZone;
        if (history.version !== basis.history.version || !sameZone) return false;
        await importing?.onPublish(tx, scored.differences);
        const changed = await this.publish(tx, history, basis, scored);
        await this.announce(tx, personId, [...changed, ...(importing?.journalKinds ?? [])]);
        if (!basis.start) await deleteOtherDigests(tx, personId, dates);
        return true;
      };
      if (await this.database.forPerson(personId, publish, trace)) return scored.differences;
    }
  }

  private basisOf(view: Revision): Promise<Basis> {
    return this.database.forPerson(view.personId, async (tx, account) => {
      const timeZone = view.timeZone ?? account.timeZone;
      const history = await findHistory(tx, view.personId);
      const { checkpoint, staleFrom } = history;
      const holds =
        !view.adding &&
        checkpoint?.key === keyOf(settingsOf(history, timeZone)) &&
        (staleFrom === null || recordDatesFor(staleFrom).from > checkpoint.date);
      if (view.adding || staleFrom === FIRST_DATE) history.inherited = await findInherited(tx, view);
      return { history, settings: settingsOf(history, timeZone), start: holds ? checkpoint : null };
    });
  }

  private async score(work: Digesting, { settings, start }: Basis): Promise<{ dates: string[]; scored: Scored }> {
    const after = start?.date ?? FIRST_DATE;
    const { dates, digests } = await this.digests.after(after, work, settings);
    const published = byKind((): Published[] => []);
    for (const kind of FIGURE_KINDS) {
      published[kind] = await this.database.forPerson(work.personId, (tx) =>
        publishedAfter(tx, kind, work.personId, after),
      );
    }
    const today = localDate(Date.now(), 0);
    return { dates, scored: await this.threads.run('scoreDigests', { settings, start, digests, published, today }) };
  }

  private async publish(
    tx: Tx,
    history: HistoryRow,
    basis: Basis,
    { differences, normals, checkpoint }: Scored,
  ): Promise<ChangedKind[]> {
    const { personId } = history;
    const changed = FIGURE_KINDS.filter(
      (kind) => differences[kind].written.length + differences[kind].deleted.length > 0,
    );
    for (const kind of changed) await publishFigures(tx, kind, personId, differences[kind]);
    await publishNormals(tx, personId, normals);
    await saveHistory(tx, {
      ...history,
      version: history.version + 1,
      staleFrom: null,
      digestVersion: DIGEST_VERSION,
      inherited: basis.history.inherited,
      idSalt: changed.includes('workouts') ? basis.settings.idSalt : history.idSalt,
      checkpoint: checkpoint && { ...checkpoint, key: keyOf(basis.settings) },
    });
    return changed.map((kind) => ({ kind, newestAdded: differences[kind].addedDates.at(-1) ?? null }));
  }

  private async announce(tx: Tx, personId: string, kinds: ChangedKind[]): Promise<void> {
    if (kinds.length === 0) return;
    await this.outbox.add(tx, 'records.changed', { changeId: randomUUID(), personId, kinds, byRun: false });
  }
}
