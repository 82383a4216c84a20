import assert from 'node:assert/strict';
import fc from 'fast-check';
import { forPage, type PanelState, type StateMessage } from '../../src/view/protocol';
import { StateReceiver, StateSender } from '../../src/view/state-patches';
import { TestProject } from '../support/project';
import { hubProject } from './projects';

const stateOf = (impact?: object) =>
  ({ canGoBack: false, canGoForward: false, ...(impact && { result: { impact } }) }) as PanelState;
const delivered = (message: StateMessage): StateMessage => JSON.parse(JSON.stringify(message));

describe('the states that a page is sent', () => {
  it('arrive as they were, whatever came before', () => {
    const list = fc.array(fc.oneof(fc.nat(5), fc.array(fc.nat(2), { maxLength: 2 })));
    const impact = fc.record(
      { total: fc.nat(), gaps: list, pathTree: list },
      { requiredKeys: [], noNullPrototype: true },
    );
    const property = fc.property(fc.array(fc.option(impact, { nil: undefined })), (impacts) => {
      const [sender, receiver] = [new StateSender(), new StateReceiver()];
      for (const state of impacts.map(stateOf)) {
        assert.deepEqual(receiver.stateOf(delivered(sender.messageFor(state))), state);
      }
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });

  it('are refused after one that was lost, until a whole one comes', () => {
    const [sender, receiver] = [new StateSender(), new StateReceiver()];
    const messages = [[1], [1, 2], [2, 3], [3]].map((gaps) => sender.messageFor(stateOf({ gaps })));
    assert.equal(new StateReceiver().stateOf(messages[1]), undefined);
    assert.deepEqual(receiver.stateOf(messages[0]), stateOf({ gaps: [1] }));
    assert.equal(receiver.stateOf(messages[2]), undefined);
    assert.equal(receiver.stateOf(messages[3]), undefined);
    assert.deepEqual(receiver.stateOf(new StateSender().messageFor(stateOf({ gaps: [3] }))), stateOf({ gaps: [3] }));
  });

  it('hold only the new level after a step of the slider', async () => {
    const { engine } = new TestProject(hubProject(100));
    const sender = new StateSender();
    const textAt = async (depth: number) => {
      const impact = await engine.ask('impact', { targets: ['src/hub.ts#hub'], depth, withPathTree: true });
      return JSON.stringify(sender.messageFor(stateOf(forPage(impact))));
    };
    assert.match(await textAt(2), /#handleThe.*#second/);
    const deeper = await textAt(3);
    assert.match(deeper, /#third/);
    assert.doesNotMatch(deeper, /#handleThe|#second/);
    assert.doesNotMatch(await textAt(1), /#handleThe|#second|#third/);
  });
});
