/** Turns CSS colours, which may name the theme's tokens, into ones that a canvas or a saved file can use. */
export function colourResolver(within: HTMLElement): (colour: string) => string {
  const known = new Map<string, string>();
  const pixel = new OffscreenCanvas(1, 1).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  const resolve = (colour: string): string => {
    const probe = within.appendChild(document.createElement('span'));
    probe.style.color = colour;
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = getComputedStyle(probe).color;
    pixel.fillRect(0, 0, 1, 1);
    probe.remove();
    const [red, green, blue, alpha = 0] = pixel.getImageData(0, 0, 1, 1).data;
    return `rgba(${red},${green},${blue},${(alpha / 255).toFixed(2)})`;
  };
  return (colour): string => known.get(colour) ?? (known.set(colour, resolve(colour)).get(colour) as string);
}
