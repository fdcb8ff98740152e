// WebAssembly cannot be interrupted, and a time limit would depend on the computer. So jq is made to count its calls.

const HEADER_BYTES = 8;
const SECTION = { global: 6, export: 7, code: 10 };
const MUTABLE_ZERO = [0x7f, 0x01, 0x41, 0x00, 0x0b];
const GLOBAL_EXPORT = 0x03;

const FUEL_EXPORT = 'fuel';

/** Unsigned LEB128. */
function encoded(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...encoded(value >>> 7)];
}

class Reader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at >= this.bytes.length;
  }

  number(): number {
    const byte = this.bytes[this.at++] ?? 0;
    return byte < 0x80 ? byte : (byte & 0x7f) + 0x80 * this.number();
  }

  take(length: number = this.bytes.length - this.at): Uint8Array {
    return this.bytes.subarray(this.at, (this.at += length));
  }
}

function joined(parts: ArrayLike<number>[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((total, { length }) => total + length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

function sized(parts: ArrayLike<number>[]): Uint8Array {
  const content = joined(parts);
  return joined([encoded(content.length), content]);
}

/** `if (!fuel) trap; fuel--`, put after a function's local variables. */
function burning(body: Reader, fuel: number): Uint8Array {
  const groups = body.number();
  const locals = Array.from({ length: groups }, () => [...encoded(body.number()), ...body.take(1)]);
  const burn = [0x23, fuel, 0x45, 0x04, 0x40, 0x00, 0x0b, 0x23, fuel, 0x41, 0x01, 0x6b, 0x24, fuel];
  return sized([encoded(groups), ...locals, burn, body.take()]);
}

/** The same module with an exported counter. Each call takes one from it, and traps if none is left. */
export function withFuel(wasm: Uint8Array): Uint8Array<ArrayBuffer> {
  const module = new Reader(wasm);
  const parts: ArrayLike<number>[] = [module.take(HEADER_BYTES)];
  let fuel = 0;
  while (!module.done) {
    const id = module.number();
    const section = new Reader(module.take(module.number()));
    const count = section.number();
    const adding = (entry: number[]): ArrayLike<number>[] => [encoded(count + 1), section.take(), entry];
    const name = [FUEL_EXPORT.length, ...new TextEncoder().encode(FUEL_EXPORT)];
    if (id === SECTION.global) fuel = count;
    const bodies = id === SECTION.code ? Array.from({ length: count }, () => section.take(section.number())) : [];
    const content =
      id === SECTION.global
        ? adding(MUTABLE_ZERO)
        : id === SECTION.export
          ? adding([...name, GLOBAL_EXPORT, fuel])
          : [encoded(count), ...bodies.map((body) => burning(new Reader(body), fuel)), section.take()];
    parts.push([id], sized(content));
  }
  return joined(parts);
}
