import { useEffect } from 'preact/hooks';
import type { PanelBuilder } from '../../lib/runtime/panel/panel-builder';
import { PICKER_KEYS } from '../../lib/runtime/rpc/picker-protocol';

/** Forwards the picker's keys, because the panel keeps the keyboard focus while the pointer is over the page. */
export function usePickerKeys(builder: PanelBuilder): void {
  useEffect(() => {
    const controller = new AbortController();
    let tabbedAt: unknown;

    function onKey(event: KeyboardEvent) {
      const down = event.type === 'keydown';
      const pointer = builder.tab.pointer.value;
      const key = PICKER_KEYS[event.key];
      const element = event.target instanceof Element ? event.target : undefined;
      if (element?.closest('input, select, dialog')) return;
      if (event.key === 'Shift') builder.tab.picker.send({ kind: 'setClickThrough', on: down });
      if (!down) return;
      // Someone who tabs through the panel means Enter for its buttons, wherever the pointer was left.
      if (event.key === 'Tab') tabbedAt = pointer;
      const aims = (key === 'next' || key === 'previous') && !event.altKey && !element?.matches('.data');
      if (aims) tabbedAt = undefined;
      if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === 'z')
        builder[event.shiftKey ? 'redo' : 'undo']();
      else if (
        key === 'escape' ||
        (key && (aims || (pointer.over && pointer !== tabbedAt)) && builder.isPicking.value)
      ) {
        event.preventDefault();
        builder.tab.picker.send({ kind: 'pressKey', key });
      }
    }

    for (const type of ['keydown', 'keyup'] as const) addEventListener(type, onKey, { signal: controller.signal });
    return () => controller.abort();
  }, [builder]);
}
