import { chromium, type Browser } from '@playwright/test';
import { findChromium, findProgram } from '../../scripts/support/programs.js';

const UNWANTED_FEATURES = [
  // Each window would load two pages for its address bar, and start a spare process: a fifth of a test's CPU.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'SpareRendererForSitePerProcess',
  // This list replaces Playwright's own, of which these keep pages predictable and the browser off the network.
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'DestroyProfileOnBrowserClose',
  'PaintHolding',
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'LensOverlay',
  'MediaRouter',
  'OptimizationHints',
  'NetworkTimeServiceQuerying',
  'AimEnabled',
  'PreconnectToSearch',
];

export const CHROMIUM_FLAGS = [
  `--disable-features=${UNWANTED_FEATURES.join()}`,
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

/** Prefers Chromium's headless shell, if it is installed, since tests take less CPU without the browser's UI. */
export const findLightChromium = (): string | undefined =>
  process.env.CHROMIUM_PATH || findProgram('chromium-headless-shell') || findChromium();

export const launchChromium = (executablePath = findChromium(), flags: string[] = []): Promise<Browser> => {
  const hasProxy = flags.some((flag) => flag.startsWith('--proxy-server'));
  const usual = CHROMIUM_FLAGS.filter((flag) => !hasProxy || flag !== '--no-proxy-server');
  return chromium.launch({ executablePath, args: [...usual, ...flags] });
};
