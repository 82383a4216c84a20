// The linter's rule `layers/order`, which keeps the imports of src/ in the order of its layers. Imports of types count too.
import path from 'node:path';
import { root } from './project.mjs';

// Data moves down this list, so a folder imports only from those above it. The front ends import no other front end.
const PIPELINE = [
  'graph',
  'common',
  'secrets',
  'syntax',
  'facts',
  'linker',
  'runners',
  'languages',
  'frameworks',
  'documents',
  'store',
  'indexing',
  'analysis',
  'prompts',
  'card',
  'models',
  'view',
  'engine',
  'tools',
];
const FRONT_ENDS = ['mcp', 'cli', 'editor'];
const LAYERS = [...PIPELINE, ...FRONT_ENDS];

/** The folder of src/ that a path lies in. */
const layerOf = (file) => path.relative(path.join(root, 'src'), file).split(path.sep)[0];

function faultOf(importer, imported) {
  if (LAYERS.indexOf(imported) > LAYERS.indexOf(importer))
    return 'Imports point against the flow of data: see docs/code-map.md.';
  if (importer === 'editor' && imported !== importer && FRONT_ENDS.includes(imported))
    return 'Front ends share the engine, not each other.';
  return undefined;
}

const order = {
  create(context) {
    const layer = layerOf(context.filename);
    if (!LAYERS.includes(layer)) return {};
    function check(node) {
      if (typeof node?.value !== 'string' || !node.value.startsWith('.')) return;
      const message = faultOf(layer, layerOf(path.resolve(context.filename, '..', node.value)));
      if (message) context.report({ node, message });
    }
    const checkSource = ({ source }) => check(source);
    return {
      ImportDeclaration: checkSource,
      ImportExpression: checkSource,
      ExportAllDeclaration: checkSource,
      ExportNamedDeclaration: checkSource,
      CallExpression: (call) => call.callee.name === 'require' && check(call.arguments[0]),
    };
  },
};

export default { meta: { name: 'layers' }, rules: { order } };
