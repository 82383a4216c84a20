// How fast the panel follows the slider and the mouse, in a real editor.
//   npm run bench -- panel [corpus... | excalidraw=FOLDER]

import { openEditor } from '../../test/editor/harness/editor.mjs';
import { median, report } from '../speed/measure.mjs';
import { CORPORA, locate, setDepth, settled, show, SUBJECTS, toggleFullWidth } from './subjects.mjs';

const DEPTHS = [3, 2, 1, 2];
const ROUNDS = 5;
const PAN_FRAMES = 240;
const PANNED_NODES = 500;

/** Runs in the page: from the slider's event until the frame that holds the host's answer has been painted. */
function timeStep(slider, depth) {
  return new Promise((resolve) => {
    const start = performance.now();
    addEventListener('message', function answered({ data, timeStamp }) {
      if (data.kind !== 'state' || data.state.question.walk.depth !== depth) return;
      removeEventListener('message', answered);
      // A task that is queued in an animation frame runs after that frame's paint.
      requestAnimationFrame(() =>
        setTimeout(() => resolve({ total: performance.now() - start, host: timeStamp - start })),
      );
    });
    slider.value = depth;
    slider.dispatchEvent(new Event('input', { bubbles: true }));
  });
}

/** Runs in the page: drags the background round a circle, one move a frame, and gives the frames a second. */
async function timePan(viewport, frames) {
  const mouse = (type, angle) => {
    const at = { clientX: 400 + 150 * Math.cos(angle), clientY: 350 + 150 * Math.sin(angle) };
    viewport.dispatchEvent(new MouseEvent(type, { ...at, view: window, bubbles: true }));
  };
  const nextFrame = () => new Promise(requestAnimationFrame);
  mouse('mousedown', 0);
  const start = await nextFrame();
  let end;
  for (let frame = 1; frame <= frames; frame++) {
    mouse('mousemove', frame / 20);
    end = await nextFrame();
  }
  mouse('mouseup', frames / 20);
  return (1000 * frames) / (end - start);
}

async function measureSlider(workbench) {
  const steps = [];
  for (let round = 0; round < ROUNDS; round++) {
    for (const depth of DEPTHS) {
      steps.push(await workbench.panel.locator('#depth').evaluate(timeStep, depth));
      await settled(workbench);
    }
  }
  const totals = steps.map(({ total }) => total);
  report(`slider step to paint, median of ${steps.length}`, median(totals), ' ms', 100);
  report('  of which until the answer arrives', median(steps.map(({ host }) => host)), ' ms');
  report('slider step to paint, slowest', Math.max(...totals), ' ms');
}

async function measurePanning(workbench) {
  const { panel } = workbench;
  await toggleFullWidth(workbench);
  await setDepth(workbench, 10);
  await panel.locator('#lift-floor').click();
  await settled(workbench);
  await panel.locator('#unfold').click();
  await panel
    .locator('.node')
    .nth(PANNED_NODES - 1)
    .waitFor({ state: 'attached' });
  const nodes = await panel.locator('.node').count();
  for (const [name, control] of [['at full size'], ['all in view', '#fit']]) {
    if (control) await panel.locator(control).click();
    await workbench.page.waitForTimeout(1000);
    const rate = await panel.locator('.viewport').evaluate(timePan, PAN_FRAMES);
    report(`panning ${nodes} nodes, ${name}`, rate, ' fps');
    report('  frames dropped', Math.max(100 * (1 - rate / 60), 0), '%', 1);
  }
}

for (const argument of process.argv.length > 2 ? process.argv.slice(2) : CORPORA) {
  const { name: corpus, root } = locate(argument);
  const { hub } = SUBJECTS[corpus];
  const { workbench, close } = await openEditor(root, { readingAids: true });
  try {
    await show(workbench, root, hub);
    console.log(`${corpus}: ${hub.title}, ${await workbench.panel.locator('#summary').textContent()}`);
    await measureSlider(workbench);
    await measurePanning(workbench);
  } finally {
    await close();
  }
}
