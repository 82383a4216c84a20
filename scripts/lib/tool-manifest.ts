import { TOOLS } from '../../src/tools/table';

const FOLDER = {
  type: 'string',
  description:
    'The name of the workspace folder that the given paths start from, if not the first. All folders are one graph.',
};

/** `contributes.languageModelTools`, which VS Code reads from package.json alone. */
export const toolContributions = TOOLS.map(({ name, title, description, inputSchema }) => ({
  name,
  toolReferenceName: name.replace(/_(.)/g, (_match, letter: string) => letter.toUpperCase()),
  displayName: title,
  userDescription: `${title}. Only reads.`,
  modelDescription: description,
  canBeReferencedInPrompt: true,
  icon: '$(target)',
  tags: ['blast-radius', 'read-only'],
  when: 'isWorkspaceTrusted && workspaceFolderCount > 0',
  inputSchema: { ...inputSchema, properties: { ...inputSchema.properties, folder: FOLDER } },
}));
