// What the name of a file says about it, where configuration does not.

/** Names that mean a test under any runner. */
export const TEST_NAME = /[._-](test|spec|test-d|spec-d|cy)\.\w+$/;
export const CYPRESS_NAME = /\.cy\.\w+$/;
/** Names that some runner takes for a test, but that helpers have too. */
export const LIKELY_NAME = /(^|\/)(tests?|test[-_][^/]*)\.\w+$|(^|\/)(__tests__|tests?|specs?)\//;
/** A path that is probably not a test's. */
export const SUPPORT =
  /(^|[/._-])(fixtures?|mocks?|helpers?|utils?|support|testdata|snapshots?|config)([/._-])|set-?up|teardown|\.d\.\w+$/i;
export const FIXTURE = /(^|\/)_*(fixtures?|testdata)_*\//;
/** A name that is certainly not a test's. */
export const SUPPORT_NAME =
  /(^|\/)(_|(test|spec)[._-]?)?(set-?up|helpers?|bootstrap|globals?|env|hooks)\.\w+$|\.d\.\w+$/i;
export const SET_UP_NAME = /set-?up|teardown|polyfill|shim|register/i;
