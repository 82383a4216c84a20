import type { JSX } from 'preact';
import { counted } from '../../src/analysis/wording';
import { Icon } from '../icons';
import type { CameraControls } from './use-camera';

/** A button that counts the symbols out of view on one side. Without it, a greater depth could seem to add nothing. */
export function Beyond({ camera, side }: { camera: CameraControls; side: 'left' | 'right' }): JSX.Element | null {
  const columns = camera.beyond(side);
  if (!columns.length) return null;
  const count = (isEntries: boolean): number =>
    columns.reduce((sum, { column }) => sum + (column.isEntries === isEntries ? column.count : 0), 0);
  const counts = [
    count(false) && counted(count(false), 'more symbol'),
    count(true) && counted(count(true), 'entry point'),
  ];
  const { cards } = columns[0]!;
  return (
    <button
      type="button"
      class={`secondary beyond beyond-${side}`}
      title="Show the next column"
      onClick={() => camera.show(cards[cards.length >> 1]!)}
    >
      {side === 'left' && <Icon name="arrowLeft" />}
      {counts.filter(Boolean).join(', ')}
      {side === 'right' && <Icon name="arrowRight" />}
    </button>
  );
}
