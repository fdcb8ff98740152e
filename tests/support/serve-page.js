// Serves the built page under /playground/, on the port given as the only argument.
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';

const BASE = '/playground';
const serve = sirv(fileURLToPath(new URL('../../dist/page', import.meta.url)), { dev: true });

createServer((request, response) => {
  if (!request.url.startsWith(`${BASE}/`)) return response.writeHead(404).end();
  request.url = request.url.slice(BASE.length);
  serve(request, response);
}).listen(Number(process.argv[2]), '127.0.0.1');
