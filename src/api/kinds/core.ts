import { AGE, defineKind, type Kind } from '../kind';
import type { KubeObject, StringMap } from '../object';
import { boolean, object, string, stringMap } from '../schema';

export const Namespaces: Kind = defineKind({
  group: '',
  kind: 'Namespace',
  shortNames: ['ns'],
  clusterScoped: true,
  builtIn: true,
  noGeneration: true,
  status: 'subresource',
  versions: [
    {
      name: 'v1',
      columns: [
        { header: 'STATUS', cell: ({ metadata }) => (metadata.deletionTimestamp ? 'Terminating' : 'Active') },
        AGE,
      ],
    },
  ],
});

export interface ConfigMap extends KubeObject {
  data?: StringMap;
  immutable?: boolean;
}

function countData({ data }: ConfigMap): string {
  return String(Object.keys(data ?? {}).length);
}

export const ConfigMaps: Kind<ConfigMap> = defineKind<ConfigMap>({
  group: '',
  kind: 'ConfigMap',
  shortNames: ['cm'],
  builtIn: true,
  noGeneration: true,
  versions: [
    {
      name: 'v1',
      schema: object({ data: stringMap, binaryData: stringMap, immutable: boolean }),
      columns: [{ header: 'DATA', cell: countData }, AGE],
    },
  ],
});

export interface Secret extends ConfigMap {
  type?: string;
  stringData?: StringMap;
}

export const Secrets: Kind<Secret> = defineKind<Secret>({
  group: '',
  kind: 'Secret',
  builtIn: true,
  noGeneration: true,
  versions: [
    {
      name: 'v1',
      schema: object({ data: stringMap, stringData: stringMap, type: string, immutable: boolean }),
      columns: [{ header: 'TYPE', cell: ({ type }) => type ?? 'Opaque' }, { header: 'DATA', cell: countData }, AGE],
    },
  ],
});

export interface Event extends KubeObject {
  involvedObject: { apiVersion: string; kind: string; name: string; namespace?: string; uid: string };
  type: 'Normal' | 'Warning';
  reason: string;
  message: string;
  source: { component: string };
  count: number;
  firstTimestamp: string;
  lastTimestamp: string;
}

export const Events: Kind<Event> = defineKind<Event>({
  group: '',
  kind: 'Event',
  shortNames: ['ev'],
  builtIn: true,
  noGeneration: true,
  selectableFields: [
    'reason',
    'type',
    'involvedObject.kind',
    'involvedObject.name',
    'involvedObject.namespace',
    'involvedObject.uid',
  ],
  versions: [
    {
      name: 'v1',
      columns: [
        { header: 'LAST SEEN', path: '.lastTimestamp', age: true },
        { header: 'TYPE', path: '.type' },
        { header: 'REASON', path: '.reason' },
        {
          header: 'OBJECT',
          cell: ({ involvedObject: about }) => `${about?.kind?.toLowerCase()}/${about?.name}`,
        },
        { header: 'MESSAGE', path: '.message' },
        { header: 'FIRST SEEN', path: '.firstTimestamp', age: true, wide: true },
        { header: 'COUNT', path: '.count', wide: true },
      ],
    },
  ],
});
