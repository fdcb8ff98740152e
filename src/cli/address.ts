export const HOST = '127.0.0.1';
export const DEFAULT_PORT = 4173;
export const DEFAULT_ADDRESS = `http://${HOST}:${DEFAULT_PORT}/`;
