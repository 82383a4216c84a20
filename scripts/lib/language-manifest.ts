// The parts of package.json that name the editor's languages. VS Code reads them before any code of ours runs.
import { DOCUMENT_FORMATS } from '../../src/documents/registry';
import { LANGUAGES } from '../../src/languages/registry';

const EDITOR_IDS = LANGUAGES.flatMap(({ editorIds }) => editorIds);
/** A document has the menus, but opening one does not start the extension: most HTML files name no code. */
const MENU_IDS = [...new Set([...EDITOR_IDS, ...DOCUMENT_FORMATS.flatMap(({ editorIds }) => editorIds)])];
const LANGUAGE_CONDITION = /resourceLangId =~ \/[^/]*\//g;

/** The manifest with the registry's languages in its activation events and in the conditions of its menus. */
export function withLanguages<Manifest extends { activationEvents: string[] }>(manifest: Manifest): Manifest {
  const activationEvents = [
    ...EDITOR_IDS.map((id) => `onLanguage:${id}`),
    ...manifest.activationEvents.filter((event) => !event.startsWith('onLanguage:')),
  ];
  const text = JSON.stringify({ ...manifest, activationEvents });
  return JSON.parse(text.replace(LANGUAGE_CONDITION, () => `resourceLangId =~ /^(${MENU_IDS.join('|')})$/`));
}
