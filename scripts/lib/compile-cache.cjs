// A compile cache for the programs in dist/, since Node 20 has none. The unit tests start them hundreds of times, and a third
// of each start would go into parsing the same bundles.
//
// `node [V8 OPTION...] compile-cache.cjs BUNDLE...` compiles the bundles. The options must be those that they will run with.
// `--require compile-cache.cjs` then makes a process or a thread load them with that code.
/* eslint-disable @typescript-eslint/no-require-imports -- a preload of `--require` is CommonJS */
const fs = require('node:fs');
const Module = require('node:module');
const path = require('node:path');

const dist = path.join(__dirname, '../../dist');
/** Each run of the tests starts by emptying this folder. It has to, since V8 tells scripts apart only by their length. */
const folder = path.join(__dirname, '../../out/unit-tests');
const cacheOf = (bundle) => path.join(folder, `${path.basename(bundle)}.compiled`);

function compile(filename, cachedData) {
  const source = Module.wrap(fs.readFileSync(filename, 'utf8').replace(/^#!.*/, ''));
  return new (require('node:vm').Script)(source, { filename, cachedData });
}

function writeCache(bundle) {
  const v8 = require('node:v8');
  // V8 would compile a function only when it is first called.
  v8.setFlagsFromString('--no-lazy');
  const script = compile(bundle);
  v8.setFlagsFromString('--lazy');
  fs.writeFileSync(cacheOf(bundle), script.createCachedData());
}

function loadFromCache() {
  const loadAsUsual = require.extensions['.js'];
  require.extensions['.js'] = (module, filename) => {
    if (path.dirname(filename) !== dist || !fs.existsSync(cacheOf(filename))) return loadAsUsual(module, filename);
    const run = compile(filename, fs.readFileSync(cacheOf(filename))).runInThisContext();
    run.call(module.exports, module.exports, Module.createRequire(filename), module, filename, dist);
  };
}

if (require.main === module) for (const name of process.argv.slice(2)) writeCache(path.join(dist, name));
else loadFromCache();
