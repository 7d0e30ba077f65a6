import { render } from 'preact';
import { readAddress } from './address.ts';
import { audio } from './audio/audio-system.ts';
import { trackInputDevice } from './input/devices/device.ts';
import { ignoreSecondClicks } from './input/devices/double-click.ts';
import { inspect } from './inspect.ts';
import { registerServiceWorker } from './installed-app/register.ts';
import { uiOf } from './modes/registry.ts';
import { followProgressOfOtherTabs } from './progress/store.ts';
import { RoomSession } from './session/room-session.ts';
import { followOtherTabs } from './settings.ts';
import { AppState, AppStateContext } from './ui/app-state.ts';
import { App } from './ui/app.tsx';
import { followSessionInHistory } from './ui/navigation.ts';
import { applySettingsToStyles, playClickSounds } from './ui/page.ts';
import { RecordOpener } from './ui/records/record-opener.ts';

const session = new RoomSession(readAddress(location.search, (settings) => uiOf(settings).ownSettings?.()));
const appState = new AppState(new RecordOpener(session));
window.glenhold = Object.freeze({
  inspect: () => inspect(session, appState.matchScreen.peek(), appState.records.replay.peek()),
});
followSessionInHistory(session, appState);
audio.startOnGesture();
trackInputDevice();
ignoreSecondClicks();
followOtherTabs();
followProgressOfOtherTabs();
applySettingsToStyles();
playClickSounds();
registerServiceWorker();
render(
  <AppStateContext.Provider value={appState}>
    <App session={session} />
  </AppStateContext.Provider>,
  document.getElementById('app') as HTMLElement,
);
