import { MapiMachines } from '../../../api/kinds/machine-api';
import { defineController } from '../../runtime/controller';
import type { Pass } from '../../runtime/pass';
import { noticeMisplaced } from '../pause-gate';
import { RESYNC_MS } from '../upstream';
import { chart } from './chart';
import { launchRequest } from './providers';
import type { Work } from './work';

export default defineController<Work>({
  name: 'mapi-machine',
  title: 'Machine API Machine controller',
  about: 'Launches an instance for each Machine, reports its phase, and terminates it after the drain.',
  chart,
  reconciles: MapiMachines,
  resyncMs: RESYNC_MS,
  begin(pass: Pass): Work | undefined {
    const object = pass.own(MapiMachines);
    if (!object) return undefined;
    noticeMisplaced(object, pass);
    return { object, request: launchRequest(object, pass.installation.platform, pass.nodeServer) };
  },
});
