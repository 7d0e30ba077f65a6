import { render } from 'preact';
import { readAddress } from './address.ts';
import { inspect } from './inspect.ts';
import { Visit } from './room/visit.ts';
import { App } from './ui/app.tsx';

const visit = new Visit(readAddress(location.search));
window.glenhold = Object.freeze({ inspect: () => inspect(visit) });
render(<App visit={visit} />, document.getElementById('app') as HTMLElement);
