import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon, type IconName } from './icons';

interface IconButtonProps {
  icon: IconName;
  label: string;
  id?: string;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, ...button }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class="tool" title={label} aria-label={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}

interface PopoverProps {
  id: string;
  icon: IconName;
  label: string;
  /** Marks the button, for settings that are not as usual. */
  active?: boolean;
  children(close: () => void): ComponentChildren;
}

export function Popover({ id, icon, label, active, children }: PopoverProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const close = (): void => {
    setOpen(false);
    root.current!.querySelector('button')!.focus();
  };
  useEffect(() => {
    const leave = (event: Event): void => {
      if (!root.current?.contains(event.target as Node)) setOpen(false);
    };
    const events = ['pointerdown', 'focusin'];
    for (const name of events) document.addEventListener(name, leave, true);
    return () => events.forEach((name) => document.removeEventListener(name, leave, true));
  }, []);

  return (
    <div class="popover" ref={root} onKeyDown={(event) => event.key === 'Escape' && open && close()}>
      <button
        type="button"
        id={id}
        class={classes('tool', active && 'active')}
        title={label}
        aria-label={label}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <Icon name={icon} />
      </button>
      {open && (
        <div class="menu" role="group" aria-label={label}>
          {children(close)}
        </div>
      )}
    </div>
  );
}

export function classes(...names: (string | false | undefined)[]): string {
  return names.filter(Boolean).join(' ');
}
