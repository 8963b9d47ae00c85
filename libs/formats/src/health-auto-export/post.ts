import type { HealthRecord } from '@keely/history';
import { HealthKitCollector } from '../apple/healthkit-collector.js';
import { SkipTally } from '../skip-tally.js';
import type { JsonNode } from './json-node.js';

/** What has been read of one post so far. */
export class Post {
  readonly collector = new HealthKitCollector();
  readonly records: HealthRecord[] = [];
  readonly skips = new SkipTally();

  /** Named as in an Apple export, so that what came both ways counts once. The app joins several names with `|`. */
  deviceOf(point: JsonNode): string | null {
    return this.collector.deviceOf(point.get('source', 'sleepSource', 'inBedSource').text()?.split('|', 1)[0]);
  }

  /** Does nothing if there is no fault. */
  report(node: JsonNode, name: string, fault: string | null): void {
    if (fault) this.skips.add(`${name} ${fault}`, () => node.path);
  }
}
