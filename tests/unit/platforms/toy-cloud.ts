import type { PlatformDefinition } from '../../../src/platforms/platform';

/** It shares no field, name or form with a real cloud, so that nothing can work by falling back on one. */
export const toy: PlatformDefinition = {
  title: 'Toy',
  region: 'attic',
  zones: ['attic-left', 'attic-middle', 'attic-right'],
  regionOf: (zone) => zone.split('-')[0],
  workerType: 'brick-4',
  smallType: 'brick-2',
  largeType: 'brick-8',
  typeField: 'brick',
  instanceType(name) {
    const cpu = Number(/^brick-(2|4|8)$/.exec(name)?.[1]);
    return cpu ? { cpu, memoryMiB: cpu * 3072, gpu: 0, arch: 'amd64' } : undefined;
  },
  sizes: { pattern: /\d+$/, ladder: ['2', '4', '8'] },
  providerId: ({ zone, id }) => `toy://${zone}/${id}`,
  nodeName: ({ machine }) => `${machine}.toy`,
  zoneLabel: ({ zone }) => zone,
  refusal: (reason, type) => `The toy box has no ${type}: ${reason}.`,
  clues: { certain: /ToyMachine|toy:\/\//, words: /\btoy cloud\b/i },
  balancingIgnoredLabels: ['toy.example/shelf'],
  machineApi: {
    kind: 'ToyMachineProviderSpec',
    defaultType: 'brick-2',
    providerFields: ({ region, zone }) => ({ kind: 'ToyMachineProviderSpec', spot: { room: region, shelf: zone } }),
    regionPath: 'spot.room',
    zonePath: 'spot.shelf',
    setSuffix: ({ zone }) => zone,
    retried: [],
    awaitsRunning: true,
    stateNames: { pending: 'Winding', running: 'Wound', stopped: 'Still', 'shutting-down': 'Slow', terminated: 'Away' },
    providerStatus: (_, state) => ({ spring: state }),
    launchError: (_, message) => `could not wind it: ${message}`,
  },
  clusterApi: { kindPrefix: 'Toy', versions: ['v1alpha7'], typeField: 'brickName' },
  hypershift: { hostedFields: (room) => ({ room }) },
};
