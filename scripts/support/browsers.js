/** The oldest browsers that the game is built for. game/public/check-browser.js names them to anyone with an older one. */
export const OLDEST_BROWSERS = { chrome: 111, edge: 111, firefox: 115, safari: 16.4, ios: 16.4 };
