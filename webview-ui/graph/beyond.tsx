import type { JSX } from 'preact';
import { counted } from '../../src/analysis/wording';
import { Icon } from '../icons';
import type { CameraControls } from './use-camera';

/** A button that counts the symbols out of view on one side. Without it, a greater depth could seem to add nothing. */
export function Beyond({ camera, side }: { camera: CameraControls; side: 'left' | 'right' }): JSX.Element | null {
  const columns = camera.beyond(side);
  if (!columns.length) return null;
  const count = columns.reduce((sum, { column }) => sum + column.count, 0);
  const { cards } = columns[0]!;
  return (
    <button
      type="button"
      class={`secondary beyond beyond-${side}`}
      title="Show the next column"
      onClick={() => camera.show(cards[cards.length >> 1]!)}
    >
      {side === 'left' && <Icon name="arrowLeft" />}
      {counted(count, 'more symbol')}
      {side === 'right' && <Icon name="arrowRight" />}
    </button>
  );
}
