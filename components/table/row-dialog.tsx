import { ChevronLeft, ChevronRight } from 'lucide-preact';
import { Fragment } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { isWebAddress } from '../../lib/address/normalise';
import { cellText } from '../../lib/rows/row';
import { marked } from '../../lib/view/snippet';
import { Button } from '../shared/button';
import { Dialog } from '../shared/dialog';
import { Marks } from './cell';
import type { Shown } from './use-rows';

interface Props {
  columns: string[];
  place: number;
  rows: number;
  rowsAt(from: number, most: number): Promise<Shown[]>;
  search: string;
  onMove(place: number): void;
  onClose(): void;
}

export function RowDialog({ columns, place, rows, rowsAt, search, onMove, onClose }: Props) {
  const [{ n = place, row = [] } = {}, setShown] = useState<Partial<Shown> | undefined>();
  useEffect(() => void rowsAt(place, 1).then(([shown]) => setShown(shown)), [place, rowsAt]);
  const source = cellText(row.at(-3));
  const actions = (
    <>
      <Button icon={ChevronLeft} title="Previous row" disabled={place === 0} onClick={() => onMove(place - 1)} />
      <Button icon={ChevronRight} title="Next row" disabled={place >= rows - 1} onClick={() => onMove(place + 1)} />
      {isWebAddress(source) && (
        <a class="button primary" href={source} target="_blank" rel="noreferrer">
          Open its page
        </a>
      )}
    </>
  );
  return (
    <Dialog title={`Row ${(n + 1).toLocaleString('en')}`} actions={actions} closing="Close" onClose={onClose}>
      <dl class="whole-row">
        {columns.map((name, i) => {
          const text = cellText(row[i]);
          return (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd dir="auto">
                {isWebAddress(text) && !/\s/.test(text) ? (
                  <a href={text} target="_blank" rel="noreferrer">
                    {text}
                  </a>
                ) : (
                  <Marks text={marked(text || '–', search)} />
                )}
              </dd>
            </Fragment>
          );
        })}
      </dl>
    </Dialog>
  );
}
