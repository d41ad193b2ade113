import { render } from 'preact';
import { App, isPage } from './app.tsx';
import { listenToKeys } from './frame/keys.tsx';
import { keepTextPlain } from './plain-text.ts';
import { followLinks } from './state/address.ts';
import { keepFocus } from './state/focus.ts';
import { stayLive } from './state/live.ts';
import { keepPlaces } from './state/place.ts';
import { beginVisit } from './state/visits.ts';

keepTextPlain();
beginVisit();
keepPlaces();
keepFocus();
followLinks(isPage);
listenToKeys();
stayLive();
render(<App />, document.body.appendChild(document.createElement('div')));
