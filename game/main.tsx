import { render } from 'preact';
import { readAddress } from './address.ts';
import { audio } from './audio/audio-system.ts';
import { noticeDevice } from './input/device.ts';
import { inspect } from './inspect.ts';
import { RoomSession } from './session/room-session.ts';
import { App } from './ui/app.tsx';
import { followSettings, soundPresses } from './ui/page.ts';

const session = new RoomSession(readAddress(location.search));
window.glenhold = Object.freeze({ inspect: () => inspect(session) });
audio.startOnGesture();
noticeDevice();
followSettings();
soundPresses();
render(<App session={session} />, document.getElementById('app') as HTMLElement);
