import { textOf } from '../../facts/expressions';
import type { FileFacts } from '../../facts/facts';
import { springSettings } from '../../frameworks/models/java/spring-settings';
import { projectFolderOf } from '../../frameworks/projects';
import { canonicalKey, settingRow } from '../../frameworks/settings/rows';
import type { Row } from '../../graph/rows';
import type { Inference } from '../../linker/inference/inference';
import { referencesWith } from '../references';
import { PLACEHOLDER, SECTION } from './names';

/** The rows by which a settings file offers its keys to the code of a project. */
export function rowsOfKeys(file: FileFacts, project: string): Row[] {
  return file.symbols.slice(1).map((symbol) => {
    const isSection = symbol.declarations.some(({ type }) => textOf(type) === SECTION);
    // A profile may stand before the key, as in `%dev.zoo.capacity`.
    const name = canonicalKey(symbol.name.replace(/^%[^.]+\./, ''));
    return settingRow(file, 'serves', { from: symbol, at: symbol.at }, { name, project, isSection }, symbol.id);
  });
}

/** The rows of the placeholders in any document of the JVM. */
export function placeholderRowsOf(inference: Inference): Row[] {
  const { file } = inference;
  return referencesWith(PLACEHOLDER, file).map(([site, [key]]) =>
    settingRow(file, 'requests', site, { name: canonicalKey(textOf(key)), project: moduleOf(inference) }),
  );
}

/** The project of a document of the JVM, as the rules that read settings name it. */
export const moduleOf = ({ file, project }: Inference): string => projectFolderOf(file.path, springSettings, project);
