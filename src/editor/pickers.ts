/**
 * The options of every quick pick. The editor gives the focus to a webview with a delay: when the webview has loaded, and when
 * the command palette or another picker closes over it. That would close a picker which has opened meanwhile.
 */
export const STAYS_OPEN = { ignoreFocusOut: true } as const;
