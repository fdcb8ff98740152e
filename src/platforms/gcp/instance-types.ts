import type { InstanceType } from '../platform';

const GIB_PER_CPU: Record<string, number> = { standard: 4, highmem: 8, highcpu: 1 };
const PREDEFINED = /^(n1|n2d?|e2|c2d?|t2[ad])-(standard|highmem|highcpu)-(1|2|4|8|16|32|48|64|96)$/;
const CUSTOM = /^(?:(?:n2d?|e2)-)?custom-(\d{1,3})-(\d{3,6})$/;

export function instanceType(name: string): InstanceType | undefined {
  const custom = CUSTOM.exec(name);
  if (custom) return { cpu: Number(custom[1]), memoryMiB: Number(custom[2]), gpu: 0, arch: 'amd64' };
  const [, family, shape = '', cpus] = PREDEFINED.exec(name) ?? [];
  if (!family || (family === 'n1' && shape !== 'standard')) return undefined;
  const cpu = Number(cpus);
  const gibPerCpu = family === 'n1' ? 3.75 : (GIB_PER_CPU[shape] ?? 4);
  return { cpu, memoryMiB: cpu * gibPerCpu * 1024, gpu: 0, arch: family === 't2a' ? 'arm64' : 'amd64' };
}
