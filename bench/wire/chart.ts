const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [700, 340, 56, 500, 20, 296];
const COLOURS = ['#1f7a3d', '#b5352f', '#a8640a', '#3158a8'];
const [MIN_KBITS, MAX_KBITS] = [16, 4096];

/** kbit/s against units, on logarithmic scales, as SVG. */
export function drawChart(sizes: number[], lines: Record<string, number[]>): string {
  const between = (value: number, least: number, most: number): number =>
    Math.log(value / least) / Math.log(most / least);
  const x = (units: number): number =>
    Math.round(LEFT + between(units, sizes[0], sizes[sizes.length - 1]) * (RIGHT - LEFT));
  const y = (kbits: number): number =>
    Math.round(BOTTOM - between(kbits, MIN_KBITS, MAX_KBITS) * (BOTTOM - TOP));
  const text = (atX: number, atY: number, words: string | number, anchor: string, fill = '#333'): string =>
    `<text x="${atX}" y="${atY}" text-anchor="${anchor}" fill="${fill}">${words}</text>`;
  const parts = [
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    ...[16, 64, 256, 1024, 4096].flatMap((kbits) => [
      `<path d="M${LEFT} ${y(kbits)}H${RIGHT}" stroke="${kbits === 256 ? '#777' : '#ddd'}"/>`,
      text(LEFT - 8, y(kbits) + 4, kbits, 'end'),
    ]),
    ...sizes.map((units) => text(x(units), BOTTOM + 18, units, 'middle')),
    text((LEFT + RIGHT) / 2, HEIGHT - 6, 'Units in a Great Battle, against kbit/s at the guest', 'middle'),
    ...Object.entries(lines).flatMap(([name, values], index) => [
      `<polyline points="${values.map((kbits, at) => `${x(sizes[at])},${y(kbits)}`).join(' ')}" fill="none" stroke="${COLOURS[index]}" stroke-width="2.5"/>`,
      text(RIGHT + 8, y(values[values.length - 1]) + 4, name, 'start', COLOURS[index]),
    ]),
  ];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">\n${parts.join('\n')}\n</svg>\n`;
}
