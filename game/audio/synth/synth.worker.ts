import type { Layer } from './layers.ts';
import { render } from './synth.ts';

onmessage = ({ data: layers }: MessageEvent<Layer[]>): void => {
  const samples = render(layers);
  postMessage(samples, { transfer: [samples.buffer] });
};
