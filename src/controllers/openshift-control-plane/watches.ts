import { MAIN_SERVER, type Key } from '../../api/key';
import type { Kind } from '../../api/kind';
import { Nodes } from '../../api/kinds/node';
import type { KubeObject } from '../../api/object';
import { watch, type Watch } from '../../runtime/controller';
import { MapiMachines } from '../machine-api/api/kinds';
import { isControlPlaneNode, isMaster } from './api/masters';

/** Wakes one key for the objects of a kind that pass a test, before or after their change. */
export function watchSome(kind: Kind, test: (object: KubeObject | undefined) => boolean, key: Key): Watch {
  return watch(kind, ({ server, object, previous }) =>
    server === MAIN_SERVER && (test(object) || test(previous)) ? [key] : [],
  );
}

export function watchMasters(key: Key): Watch[] {
  return [watchSome(MapiMachines, isMaster, key), watchSome(Nodes, isControlPlaneNode, key)];
}
