import { chromium, type Browser } from '@playwright/test';
import { findChromium } from '../../scripts/programs.js';

export const CHROMIUM_FLAGS = [
  // Software WebGL in its own process. With --disable-gpu instead, drawing starves the page's main thread.
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  // Compositing in software WebGL would take most of a core for each page, even one that draws no 3D.
  '--disable-gpu-compositing',
  '--disable-quic',
  '--no-first-run',
  '--no-proxy-server',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // With the microphone permission, this lets WebRTC work where there is nothing but loopback.
  '--allow-loopback-in-peer-connection',
];

export const launchChromium = (executablePath = findChromium(), flags: string[] = []): Promise<Browser> =>
  chromium.launch({ executablePath, args: [...CHROMIUM_FLAGS, ...flags] });
