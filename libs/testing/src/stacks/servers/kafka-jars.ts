import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { pathOf, run } from './programs.js';

const KAFKA_VERSION = '4.1.2';

const dependency = (group: string, artifact: string, version: string): string =>
  `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency>`;

const POM = `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>keely</groupId><artifactId>test-broker</artifactId><version>1</version>
  <dependencies>
    ${dependency('org.apache.kafka', 'kafka_2.13', KAFKA_VERSION)}
    ${dependency('org.slf4j', 'slf4j-simple', '1.7.36')}
  </dependencies>
</project>`;

const JARS = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'keely', `kafka-${KAFKA_VERSION}`);

export const isKafkaCached = (): boolean => existsSync(JARS);

/** Apache Kafka's class path. It is fetched from Maven Central once, into a folder that every checkout shares. */
export async function kafkaClassPath(): Promise<string> {
  if (!isKafkaCached()) {
    console.error(`Fetching Apache Kafka ${KAFKA_VERSION} into ${JARS}`);
    mkdirSync(dirname(JARS), { recursive: true });
    // Fetched aside and then moved, so that nobody finds half of it.
    const draft = mkdtempSync(`${JARS}.`);
    try {
      writeFileSync(join(draft, 'pom.xml'), POM);
      const goal = 'org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies';
      await run(pathOf('mvn'), ['-B', '-q', goal, '-DincludeScope=runtime', '-DoutputDirectory=jars'], { cwd: draft });
      if (!isKafkaCached()) renameSync(join(draft, 'jars'), JARS);
    } finally {
      rmSync(draft, { recursive: true });
    }
  }
  return join(JARS, '*');
}
