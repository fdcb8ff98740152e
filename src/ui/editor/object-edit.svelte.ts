import type { Action } from '../../scenario/format';
import type { Session } from '../session/session.svelte';

/** A lone `oc edit`, with any flags before its verb. */
const EDIT = /^((?:oc|kubectl)(?: +-\S+(?: +(?!edit )[^\s-]\S*)?)* +)edit( [^\n;|&]+)$/;

/** The `oc edit` that was typed last, and any text that was changed but not applied. */
export const objectEdit = $state<{ action?: Omit<Action, 'at'>; unsent?: { original: string; text: string } }>({});

/** The same command line, with another verb and more words. */
export function withVerb(command: string, verb: string, more: string): string {
  return command.replace(EDIT, (_, before: string, after: string) => `${before}${verb}${after} ${more}`);
}

/** Opens the editor if the action is an `oc edit`, and tells whether it did. */
export function openObjectEditor(session: Session, action: Omit<Action, 'at'>): boolean {
  if (!EDIT.test(action.run) || / (?:-h|--help)\b/.test(action.run)) return false;
  objectEdit.action = action;
  session.setParam('view', 'edit');
  return true;
}
