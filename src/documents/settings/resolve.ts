import type { FileFacts } from '../../facts/facts';
import { projectFolderOf } from '../../frameworks/activation';
import { springSettings } from '../../frameworks/models/java/spring-settings';
import { canonicalKey, settingRow } from '../../frameworks/settings/rows';
import type { Row } from '../../graph/rows';
import type { Inference } from '../../linker/inference/inference';
import type { DocumentRules } from '../format';
import { PLACEHOLDER, SECTION } from './names';

export const rules: DocumentRules = {
  rows(inference) {
    const { file } = inference;
    const project = projectOf(inference);
    const keys = file.symbols.slice(1).map((symbol) => {
      const isSection = symbol.declarations.some(({ type }) => type?.kind === 'text' && type.text === SECTION);
      // Quarkus writes a profile before the key, as in `%dev.zoo.capacity`.
      const name = canonicalKey(symbol.name.replace(/^%[^.]+\./, ''));
      return settingRow(file, 'serves', { from: symbol, at: symbol.at }, { name, project, isSection }, symbol.id);
    });
    return [...keys, ...placeholderRowsOf(inference)];
  },
};

/** The rows of the placeholders in any document. */
export function placeholderRowsOf(inference: Inference): Row[] {
  const { file } = inference;
  return file.references.flatMap((reference) => {
    const { expression } = reference;
    const [key] = expression.kind === 'special' && expression.operator === PLACEHOLDER ? expression.operands : [];
    if (key?.kind !== 'text') return [];
    return settingRow(file, 'requests', reference, { name: canonicalKey(key.text), project: projectOf(inference) });
  });
}

function projectOf({ file, project }: Inference): string {
  return projectFolderOf(file.path, { ...springSettings, manifests: manifestsOf(file) }, project);
}

const manifestsOf = ({ language }: FileFacts): string[] =>
  language === 'java' ? springSettings.manifests : ['.csproj'];
