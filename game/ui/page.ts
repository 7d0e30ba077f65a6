import { effect } from '@preact/signals';
import { audio } from '../audio/audio-system.ts';
import { usesTouch } from '../input/devices/device.ts';
import { reducesMotion, settings } from '../settings.ts';

/** Mirrors the interface scale, reduced motion and the input device onto the root element, for the style sheets. */
export function applySettingsToStyles(): void {
  const { style, classList } = document.documentElement;
  effect(() => {
    style.setProperty('--scale', String(settings.value.interfaceScale));
    classList.toggle('reduced-motion', reducesMotion.value);
    classList.toggle('touch', usesTouch.value);
  });
}

export function playClickSounds(): void {
  addEventListener('click', ({ target }) => {
    if (target instanceof Element && target.closest('button, summary, [type=checkbox]'))
      audio.playCue('press');
  });
}
