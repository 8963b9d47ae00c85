import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { acceptsConnections, freePort, Program, type Env } from '../program.js';
import type { Certificate } from './certificate.js';
import { kafkaClassPath } from './kafka-jars.js';
import { pathOf, run } from './programs.js';
import type { Server, ServerOptions } from './server.js';

type Properties = Record<string, string | number | boolean>;

const JAVA_FLAGS = ['-Xmx384m', '-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData'];

/** One node that starts, and starts again, quickly. */
const SMALL: Properties = {
  'process.roles': 'broker,controller',
  'node.id': 1,
  'controller.listener.names': 'CONTROLLER',
  'inter.broker.listener.name': 'CLIENT',
  'auto.create.topics.enable': false,
  'offsets.topic.replication.factor': 1,
  'offsets.topic.num.partitions': 1,
  'group.initial.rebalance.delay.ms': 0,
  'group.min.session.timeout.ms': 1000,
  'broker.heartbeat.interval.ms': 500,
  'broker.session.timeout.ms': 3000,
  'log.index.size.max.bytes': 1 << 20,
  'log.cleaner.dedupe.buffer.size': 2 << 20,
  'num.io.threads': 2,
  'num.network.threads': 2,
  'background.threads': 2,
};

function secured(folder: string, { certFile, keyFile }: Certificate, password: string): Properties {
  const keyStore = join(folder, 'kafka.pem');
  writeFileSync(keyStore, readFileSync(keyFile, 'utf8') + readFileSync(certFile, 'utf8'));
  return {
    'ssl.keystore.type': 'PEM',
    'ssl.keystore.location': keyStore,
    'ssl.truststore.type': 'PEM',
    'ssl.truststore.location': certFile,
    'sasl.enabled.mechanisms': 'SCRAM-SHA-512',
    'sasl.mechanism.inter.broker.protocol': 'SCRAM-SHA-512',
    'listener.name.client.scram-sha-512.sasl.jaas.config': `org.apache.kafka.common.security.scram.ScramLoginModule required username="keely" password="${password}";`,
  };
}

export async function createKafka({
  folder,
  password,
  certificate,
}: ServerOptions): Promise<{ server: Server; env: Env }> {
  const [port, controllerPort] = [await freePort(), await freePort()];
  const properties: Properties = {
    ...SMALL,
    'log.dirs': join(folder, 'kafka'),
    listeners: `CLIENT://127.0.0.1:${port},CONTROLLER://127.0.0.1:${controllerPort}`,
    'listener.security.protocol.map': `CLIENT:${certificate ? 'SASL_SSL' : 'PLAINTEXT'},CONTROLLER:PLAINTEXT`,
    'controller.quorum.bootstrap.servers': `127.0.0.1:${controllerPort}`,
    ...(certificate && secured(folder, certificate, password)),
  };
  const file = join(folder, 'kafka.properties');
  writeFileSync(
    file,
    Object.entries(properties).reduce((text, [name, value]) => `${text}${name}=${value}\n`, ''),
  );

  const flags = [...JAVA_FLAGS, '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn', '-cp', await kafkaClassPath()];
  await run(pathOf('java'), [
    ...[...flags, 'kafka.tools.StorageTool', 'format', '--standalone', '--config', file],
    `--cluster-id=${randomBytes(16).toString('base64url')}`,
    ...(certificate ? ['--add-scram', `SCRAM-SHA-512=[name=keely,password=${password}]`] : []),
  ]);
  const command = [pathOf('java'), ...flags, 'kafka.Kafka', file];
  return {
    server: new Program(command, {}, join(folder, 'kafka.log'), acceptsConnections(port)),
    env: {
      KAFKA_BROKERS: `127.0.0.1:${port}`,
      ...(certificate && { KAFKA_TLS: 'true', KAFKA_USERNAME: 'keely', KAFKA_PASSWORD: password }),
    },
  };
}
