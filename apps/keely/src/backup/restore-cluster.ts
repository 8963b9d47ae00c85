import { discardEvents, isConsumed } from '@keely/messaging';
import { connectDatabase, readKafkaOptions, StartError, type Settings } from '@keely/runtime';
import { roleOf, SERVICES } from '@keely/scopes';
import type pg from 'pg';
import { inTransaction } from '../operations/installation.js';
import { clusterSecrets } from '../operations/operate.js';
import type { Header } from './backup-file.js';
import { checkBackup, restore, type RestoreOptions } from './restore.js';

async function isServed(admin: pg.Pool): Promise<boolean> {
  const { rowCount } = await admin.query(
    'SELECT FROM pg_stat_activity WHERE datname = current_database() AND usename = ANY ($1)',
    [SERVICES.map((service) => roleOf(service, 'caller'))],
  );
  return !!rowCount;
}

function needsKafka({ message }: Error): never {
  throw new StartError(`Nothing was restored: Keely’s topics in Kafka cannot be emptied (${message}).`);
}

export async function restoreCluster(
  url: string,
  path: string,
  settings: Settings,
  options: RestoreOptions,
): Promise<Header> {
  const kafka = readKafkaOptions();
  const backup = await checkBackup(path, clusterSecrets(settings), options);
  const admin = await connectDatabase(url, 1);
  try {
    if (await isServed(admin)) throw new StartError('Keely is running on this database. Stop all five services first.');
    // Also what keeps a rehearsal on a spare database from emptying the topics of the Keely that is in use.
    if (await isConsumed(kafka).catch(needsKafka)) {
      throw new StartError(
        `A Keely is reading Kafka’s "${kafka.prefix}" topics. If you have just stopped it, try again in a moment. ` +
          'To restore beside it, set another KAFKA_TOPIC_PREFIX.',
      );
    }
    await inTransaction({ admin }, async (client) => {
      await restore(client, backup);
      // An event from after the backup, such as a deletion, would be carried out on data that it does not fit.
      await discardEvents(kafka).catch(needsKafka);
    });
    return backup.header;
  } finally {
    await admin.end();
  }
}
