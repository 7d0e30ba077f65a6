/** The size that chat programs and social sites show whole. */
const [WIDTH, HEIGHT] = [1200, 630];
const [MARGIN, TEXT_WIDTH] = [48, 860];

export interface Caption {
  title: string;
  /** The lines below it. */
  lines: string[];
}

/** The middle of the scene, with a result written over its foot. Call it in the frame that drew `scene`. */
export function drawResultPicture(scene: HTMLCanvasElement, { title, lines }: Caption): Promise<Blob | null> {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.fillStyle = '#55753f';
  context.fillRect(0, 0, WIDTH, HEIGHT);

  const scale = Math.max(WIDTH / scene.width, HEIGHT / scene.height);
  const [width, height] = [scene.width * scale, scene.height * scale];
  context.drawImage(scene, (WIDTH - width) / 2, (HEIGHT - height) / 2, width, height);

  const shade = context.createLinearGradient(0, HEIGHT * 0.55, 0, HEIGHT);
  shade.addColorStop(0, '#141c1900');
  shade.addColorStop(0.5, '#141c19c0');
  shade.addColorStop(1, '#141c19f0');
  context.fillStyle = shade;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  Object.assign(context, { shadowColor: '#000a', shadowBlur: 8, shadowOffsetY: 2 });
  function write(text: string, y: number, font: string, colour: string): void {
    Object.assign(context, { font, fillStyle: colour });
    context.fillText(text, context.textAlign === 'right' ? WIDTH - MARGIN : MARGIN, y, TEXT_WIDTH);
  }
  write(title, HEIGHT - 46 - 40 * lines.length, '700 76px Almendra, serif', '#f2c14e');
  lines.forEach((line, index) =>
    write(line, HEIGHT - 40 * (lines.length - index), '700 28px Nunito, sans-serif', '#f8efd8'),
  );
  context.textAlign = 'right';
  write('Glenhold', HEIGHT - 40, '700 52px Almendra, serif', '#f2c14e');
  return new Promise((resolve) => canvas.toBlob(resolve));
}
