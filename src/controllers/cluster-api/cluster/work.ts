import type { Found } from '../api/contract';
import type { Cluster, ClusterPart, ObjectReference } from '../api/types';
import type { Opened } from '../common/opening';
import type { Reported } from './switches';

export type PartName = 'infrastructure' | 'controlPlane';

export interface Work extends Opened<Cluster> {
  /** What its two references lead to. */
  parts: Record<PartName, Found<ClusterPart> | undefined>;
  /** What it reports of its infrastructure. Old releases said less if it named none. */
  reported: Reported;
  /** The parts that it has yet to own. */
  unclaimed: Found[];
  /** While it is being deleted: the deployments, sets and Machines that it must outlast. */
  descendants: Found[];
  /** Those of them that it owns itself, and has yet to delete. */
  children: Found[];
  /** The reason and message of the Deleting condition. */
  stage?: { reason: string; message: string };
}

export function referenceTo({ spec }: Cluster, part: PartName): ObjectReference | undefined {
  return part === 'infrastructure' ? spec?.infrastructureRef : spec?.controlPlaneRef;
}
