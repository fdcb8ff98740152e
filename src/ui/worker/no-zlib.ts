// Stands in for `node:zlib`, which the shell's bundle imports for gzip commands that scenarios cannot call.
function unavailable(): never {
  throw new Error('Compression is not available in the shell.');
}

export const constants = {};
export const gunzipSync = unavailable;
export const gzipSync = unavailable;
