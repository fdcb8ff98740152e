import type { Difference, KnownBug } from '../../explore/catalogue';

// The ledger is fetched only when one of these is asked for.

export async function knownBugs(): Promise<KnownBug[]> {
  return (await import('../../explore/catalogue')).knownBugs();
}

export async function differences(from: string, to: string): Promise<Difference[]> {
  return (await import('../../explore/catalogue')).differences(from, to);
}
