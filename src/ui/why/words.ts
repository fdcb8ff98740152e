/** `allOwnersSolid` as `all owners solid`. */
export function inWords(name: string): string {
  return name.replace(/(?<=[a-z\d])[A-Z](?![A-Z])/g, (letter) => ` ${letter.toLowerCase()}`).replace(/-/g, ' ');
}

export function asTitle(name: string): string {
  return inWords(name).replace(/^./, (letter) => letter.toUpperCase());
}

const API_NAMES: Record<string, string> = { 'machine.openshift.io': 'Machine API', 'cluster.x-k8s.io': 'Cluster API' };

/** Which machine API a key belongs to, if either. */
export function apiOf(key: string): string | undefined {
  return API_NAMES[/^[^/]*\/[^./]*\.([^/]*)/.exec(key)?.[1] ?? ''];
}
