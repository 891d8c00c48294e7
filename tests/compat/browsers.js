// The oldest browsers that the pages support, as MDN's data and Browserslist name them.
export const OLDEST = { safari_ios: 15, chrome: 90 };
export const BROWSERSLIST = [`ios_saf ${OLDEST.safari_ios}`, `chrome ${OLDEST.chrome}`];
