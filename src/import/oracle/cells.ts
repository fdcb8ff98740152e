import { withoutSuffix } from '../names';
import type { Cells } from '../shown/table';

// Which values of two clusters can be compared.

const NEVER =
  /^(?:NAME|NAMESPACE|CLUSTER|AGE|NODE|NODE ?NAME|PROVIDER ?ID|INSTANCEID|MACHINE|MESSAGE|LABELS|ROLES|RESTARTS|DURATION|IP|\w+-IP|OS-IMAGE|KERNEL-VERSION|CONTAINER-RUNTIME|NOMINATED NODE|READINESS GATES|KUBECONFIG|CONTAINERS|IMAGES|SELECTOR)$/;
/** Ours is a default unless the ticket gave it, and some platforms leave theirs blank. */
const IF_GIVEN = ['VERSION', 'REGION', 'ZONE'];
const IF_BOTH = [...IF_GIVEN, 'TYPE', 'STATE'];
const MADE_UP =
  /:\/\/|^\d{4}-\d\d-\d\dT|^\d+(?:\.\d+){3}$|^[0-9a-f]{8}-[0-9a-f]{4}-|^i-[0-9a-f]{8}|^ip-\d|^(?:\d+[smhd]){1,2}\d*[smh]$/;

export function isMadeUp(value: string): boolean {
  return MADE_UP.test(value) || withoutSuffix(value) !== undefined;
}

/** A count of 0 is often left blank. */
export function isNothing(value: string | undefined): boolean {
  return value === undefined || value === '0';
}

export function isComparable(header: string): boolean {
  return !NEVER.test(header);
}

/** The headers under which two rows differ. `ticketText` is all that the ticket says. */
export function differingCells(theirs: Cells, ours: Cells, headers: readonly string[], ticketText: string): string[] {
  return headers.filter((header) => {
    const [a, b] = [theirs[header], ours[header]];
    if (!isComparable(header) || a === b || (isNothing(a) && isNothing(b))) return false;
    if (a === undefined || b === undefined)
      return !IF_BOTH.includes(header) && !(header.startsWith('UPDATING') && (a ?? b) === 'False');
    if (IF_GIVEN.includes(header))
      return (
        ticketText.includes(b) && !(header === 'VERSION' && 'ROLES' in theirs) && !a.startsWith(b) && !b.startsWith(a)
      );
    return !(isMadeUp(a) && isMadeUp(b)) && a.toLowerCase() !== b.toLowerCase();
  });
}
