// The sentences of the engine that tell a user which command to run. The engine words them for the command line, and
// the editor replaces each by the one that names its own command.

export const NEXT_STEPS = {
  makeCard: {
    commandLine: 'Make one with `blast-radius card`.',
    editor: 'Make one with "Create Blast-Radius Card".',
  },
  refreshCard: {
    commandLine: 'Run `blast-radius card` to refresh the card.',
    editor: 'To refresh the card, open it and run "Create Blast-Radius Card".',
  },
  checkAgainstBase: {
    commandLine:
      'If some of the work is committed, check with --base. To take the signature from that base, run `card` with it too.',
    editor: 'If some of the work is committed, choose "Branch" in "Check Card", and then refresh the card.',
  },
  listEntries: {
    commandLine: '`blast-radius entries` lists those that are.',
    editor: '"Search Symbols" finds those that are.',
  },
  deepenClone: {
    commandLine: 'Run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.',
    editor: 'Fetch its whole history, and review again.',
  },
  downloadVersions: {
    commandLine: 'only the command line downloads them. Run `blast-radius diff` on the same change once.',
    editor: 'the extension downloads nothing. Open the same change in Source Control, so that git fetches them.',
  },
  stageResolved: {
    commandLine: 'Resolve them and `git add` the files first.',
    editor: 'Resolve them and stage the files first.',
  },
} as const;

export function withEditorSteps(text: string): string {
  return Object.values(NEXT_STEPS).reduce(
    (result, { commandLine, editor }) => result.replaceAll(commandLine, editor),
    text,
  );
}
