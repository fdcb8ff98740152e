import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { fileURLToPath } from 'node:url';
import { InvalidArgumentError, type Command } from 'commander';
import sirv from 'sirv';
import { messageOf } from '../../engine/message-of';
import { BASE_FILE } from '../../scenario/link-base';
import { BadInput } from '../../scenario/problem';
import { DEFAULT_PORT, HOST, publicBase, urlOf } from '../address';

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(text);
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, HOST), 'listening');
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    throw new BadInput(`Cannot serve on port ${port}: ${messageOf(error)}`);
  }
}

async function serve({ port }: { port?: number }, { args: [unknown] }: Command): Promise<void> {
  if (unknown !== undefined) throw new BadInput(`There is no command "${unknown}". See machine-playground --help.`);
  // The bundle is in dist/node, beside the built page.
  const page = fileURLToPath(new URL(/* @vite-ignore */ '../page', import.meta.url));
  const files = sirv(page, { dev: true, etag: true });
  const base = publicBase();
  const server = createServer((request, response) =>
    base && request.url === `/${BASE_FILE}` ? response.end(base) : files(request, response),
  );
  await listen(server, port);
  console.log(`Machine Playground is at ${urlOf(server)}`);
}

export default function register(program: Command): void {
  program
    .command('serve', { isDefault: true })
    .description('serve the page on loopback (the default)')
    .option('--port <number>', `${DEFAULT_PORT} by default, or any free port if that is taken`, parsePort)
    .allowExcessArguments()
    .action(serve);
}
