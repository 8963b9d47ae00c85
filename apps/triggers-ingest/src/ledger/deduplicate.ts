import type { Entry, Outcome } from './entry.js';

/** The names under which the ledger knows an entry. */
export interface Keys {
  id: string;
  /** Every string that its signatures sign. The one that it was accepted on is first. */
  strings: string[];
}

export function keysOf({ trigger, deliveryId, signature }: Entry): Keys {
  return {
    id: trigger.id + deliveryId,
    strings: signature?.fingerprints.map((fingerprint) => `${signature.signedAt}.${fingerprint}`) ?? [],
  };
}

/**
 * Settles a group as if it had come one by one. `seen` gives the run of each key that the ledger holds, and gains the
 * new ones. A duplicate's strings are remembered, or its signature could be replayed under another id. Its id is not,
 * or a replay could take the id of a delivery that is still to come.
 */
export function deduplicate(
  group: Keys[],
  seen: Map<string, string>,
  newRunId: () => string,
): { outcomes: Outcome[]; newStrings: string[] } {
  const newStrings: string[] = [];
  const outcomes = group.map(({ id, strings }) => {
    const earlier = seen.get(id) ?? (strings[0] === undefined ? undefined : seen.get(strings[0]));
    const runId = earlier ?? newRunId();
    if (!earlier) seen.set(id, runId);
    for (const string of strings) {
      if (seen.has(string)) continue;
      seen.set(string, runId);
      newStrings.push(string);
    }
    return { runId, duplicate: earlier !== undefined };
  });
  return { outcomes, newStrings };
}
