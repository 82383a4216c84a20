import assert from 'node:assert/strict';
import { UserError } from '../../src/common/errors';
import { matcherOf, triggerOf } from '../../src/facts/api-patterns';
import { checkFlows } from '../analysis/flow/support';
import { checkProbes } from '../linker/support';

const matching = (pattern: string, ...paths: string[]) => paths.filter(matcherOf([pattern]));

describe('an API pattern', () => {
  it('matches whole paths, with * for any text', () => {
    assert.deepEqual(matching('hvac.Client().read', 'hvac.Client().read', 'hvac.Client.read', 'hvac.Client().reads'), [
      'hvac.Client().read',
    ]);
    assert.deepEqual(matching('sentry_sdk.*', 'sentry_sdk.a().b', 'sentry_sdk', ''), ['sentry_sdk.a().b']);
  });

  it('takes alternatives, which may be empty or nested', () => {
    const paths = ['express().get', 'express.Router().post', 'express.Router().put', 'express.Route().get'];
    assert.deepEqual(matching('express{,.Router}().{get,post}', ...paths), paths.slice(0, 2));
    assert.deepEqual(matching('fs.{open,read{,File}}', 'fs.open', 'fs.read', 'fs.readFile', 'fs.openFile').length, 3);
  });

  it('ignores case only in names that were not traced', () => {
    assert.deepEqual(matching('{?.req,http}.body', '?.REQ.body', 'HTTP.body', 'http.body'), [
      '?.REQ.body',
      'http.body',
    ]);
  });

  it('takes a brace that opens no alternatives as it is', () => {
    assert.deepEqual(matching('a.{b', 'a.{b', 'a.b'), ['a.{b']);
  });

  it('is refused if it has too many alternatives', () => {
    assert.throws(() => matcherOf([`a${'{b,c}'.repeat(40)}`]), UserError);
  });

  it('is looked for by the last name of each alternative', () => {
    const trigger = new RegExp(triggerOf('vault.{read,kv.list*}()'));
    assert.deepEqual(
      ['read', 'listAll', 'kv', 'reads'].filter((word) => trigger.test(word)),
      ['read', 'listAll'],
    );
  });

  it("matches the linker's paths", () => {
    const isRoute = matcherOf(['express{,.Router}().{get,post}']);
    return checkProbes(
      `
      -- a.js --
      import express, { Router } from 'express';
      probe(express().get('/')); // => true
      probe(new Router().post('/')); // => true
      probe(new Map().get('/')); // => false
    `,
      ({ paths }, call) => paths.ofCallee(call).some(isRoute),
    );
  });

  it('names sources and sinks of data flow in the settings', () =>
    checkFlows(
      {
        '.blast-radius.json': JSON.stringify({
          flow: { sources: { 'io:vault': ['{vault,safe}.{read,list}'] }, sinks: { 'io:audit': ['audit.{note,warn}'] } },
        }),
        'a.js': `import safe from 'safe'; import audit from 'audit'; audit.warn(safe.list()); console.log(1);`,
      },
      ['FOUND io:vault io:audit', 'NO_FLOW io:vault io:log'],
    ));
});
