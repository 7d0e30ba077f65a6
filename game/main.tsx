import { render } from 'preact';
import { readAddress } from './address.ts';
import { wakeSoundOnGesture } from './audio/sound.ts';
import { noticeDevice } from './input/device.ts';
import { inspect } from './inspect.ts';
import { Visit } from './session/room-session.ts';
import { App } from './ui/app.tsx';
import { followSettings, soundPresses } from './ui/page.ts';

const visit = new Visit(readAddress(location.search));
window.glenhold = Object.freeze({ inspect: () => inspect(visit) });
wakeSoundOnGesture();
noticeDevice();
followSettings();
soundPresses();
render(<App visit={visit} />, document.getElementById('app') as HTMLElement);
