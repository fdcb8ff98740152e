import { newCatalog } from '../controllers/registry';
import { parseKey, type Key } from '../api/key';
import type { Kind } from '../api/kind';

// A task names objects as `oc` does: `machine`, `nodepool/workers` or `machines.machine.openshift.io`.

/** Without a group, `machine` means that of either API. */
export function kindsOf(subject: string): Kind[] {
  const [name, ...group] = (subject.split('/')[0] ?? '').toLowerCase().split('.');
  return newCatalog()
    .all()
    .filter(({ kind, plural, shortNames = [] }) => [kind.toLowerCase(), plural, ...shortNames].includes(name ?? ''))
    .filter((kind) => kind.group.startsWith(group.join('.')));
}

export function subjectFilter(subject: string): (key: Key) => boolean {
  const kindIds = kindsOf(subject).map(({ id }) => id);
  const wanted = subject.split('/')[1];
  return (key): boolean => {
    const { kind, name } = parseKey(key);
    return kindIds.includes(kind) && name === (wanted ?? name);
  };
}
