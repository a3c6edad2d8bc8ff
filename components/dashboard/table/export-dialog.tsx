import { ClipboardCopy, Download } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { FORMATS, type Format } from '../../../lib/core/base/formats';
import { count, messageOf } from '../../../lib/core/base/words';
import type { Run } from '../../../lib/core/model/records';
import { askView } from '../../../lib/data/download/ask-worker';
import { saveBlob } from '../../../lib/data/download/save-file';
import { reorders, type View } from '../../../lib/data/query/view';
import { Button } from '../../shared/controls/button';
import { Choice } from '../../shared/controls/choice';
import { Dialog } from '../../shared/controls/dialog';
import { Fault } from '../../shared/controls/fault';
import { announce } from '../../shared/controls/toast';
import { announceDownload, lastFormat } from '../../shared/run/actions';

/** More would hold up the page that it is pasted into. */
const MOST_COPIED_MB = 30;

/** `rows` is how many the view has, if that is known yet. */
export function ExportDialog({ run, view, rows, onClose }: { run: Run; view: View; rows?: number; onClose(): void }) {
  const { id, table } = run;
  const isNarrowed = reorders(view) || view.hidden.length > 0;
  const [format, setFormat] = useState(lastFormat.get);
  const [part, setPart] = useState(isNarrowed ? 'view' : 'all');
  const [{ isBusy, fault }, setState] = useState<{ isBusy?: boolean; fault?: string }>({});
  const fileAs = (wanted: Format) => askView('file', { id, format: wanted, view: part === 'view' ? view : undefined });
  const doing = (work: () => Promise<void>) => () => {
    setState({ isBusy: true });
    return work().then(onClose, (error) => setState({ fault: messageOf(error) }));
  };

  async function download() {
    lastFormat.set(format);
    const { blob, ...file } = await fileAs(format);
    await saveBlob(blob, file.name);
    announceDownload(file);
  }

  async function copy() {
    const share = part === 'view' && rows !== undefined ? rows / table.rows : 1;
    if (share * table.bytes > MOST_COPIED_MB * 1e6)
      throw new Error(`Copy takes up to ${MOST_COPIED_MB} MB. Download a file instead.`);
    const { blob, rows: n, notes } = await fileAs('tsv');
    await navigator.clipboard.writeText(await blob.text());
    announce([`Copied ${count(n, 'row')}. Paste them into Sheets or Excel.`, ...notes].join(' '), notes.length > 0);
  }

  const actions = (
    <>
      <Button icon={ClipboardCopy} disabled={isBusy} title="For pasting into a spreadsheet" onClick={doing(copy)}>
        Copy
      </Button>
      <Button look="primary" icon={Download} disabled={isBusy} onClick={doing(download)}>
        {isBusy ? 'Working…' : 'Download'}
      </Button>
    </>
  );
  const size = (n: number, columns: number) => `${count(n, 'row')}, ${count(columns, 'column')}`;
  const all = table.columns.length;
  return (
    <Dialog title="Export" actions={actions} onClose={onClose}>
      {isNarrowed && (
        <Choice
          label="What"
          value={part}
          options={[
            ['view', 'This view', rows === undefined ? '' : size(rows, all - view.hidden.length)],
            ['all', 'Everything', size(table.rows, all)],
          ]}
          onChange={setPart}
        />
      )}
      <Choice<Format>
        label="Format"
        value={format}
        options={Object.entries(FORMATS).map(([each, { name, hint }]) => [each as Format, name, hint])}
        onChange={setFormat}
      />
      <Fault text={fault} />
    </Dialog>
  );
}
