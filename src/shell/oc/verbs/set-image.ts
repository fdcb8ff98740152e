import type { Verb } from '../../command';
import { fail } from '../../failure';
import { splitAt } from '../../flags';
import { splitPairs } from '../metadata-verb';
import { changeContainers, type Container } from '../pod-template';
import { TARGET_FLAGS } from '../targets';
import { WRITE_FLAGS } from '../writer';

export default {
  name: 'set image',
  usage: 'TYPE NAME… CONTAINER=IMAGE…',
  summary: "Set the images of a workload's pods. The container * means all.",
  completes: 'objects',
  flags: { ...TARGET_FLAGS, ...WRITE_FLAGS },
  run(call, args): Promise<void> {
    const { names, pairs } = splitPairs(args.positionals);
    if (pairs.length === 0) fail('at least one image update is required');
    const images = new Map(
      pairs.map((pair) => {
        const [name, image] = splitAt(pair, '=');
        return [name, image || fail(`invalid image format: ${pair}`)];
      }),
    );
    if (images.has('*') && images.size > 1)
      fail('all containers are already specified by *, but saw more than one container_name=container_image pairs');
    const withImage = (one: Container): Container => ({
      ...one,
      image: images.get('*') ?? images.get(one.name) ?? one.image,
    });
    return changeContainers(call, args, names, 'image updated', ({ containers, initContainers }) => {
      const known = ['*', ...[...containers, ...(initContainers ?? [])].map(({ name }) => name)];
      const missing = [...images.keys()].find((name) => !known.includes(name));
      if (missing) fail(`unable to find container named "${missing}"`);
      return {
        containers: containers.map(withImage),
        ...(initContainers && { initContainers: initContainers.map(withImage) }),
      };
    });
  },
} satisfies Verb;
