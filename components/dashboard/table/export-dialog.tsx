import { ClipboardCopy, Download } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../lib/core/base/errors';
import { EXPORT_FORMATS, type ExportFormat } from '../../../lib/core/base/export-formats';
import { count } from '../../../lib/core/base/text';
import type { Run } from '../../../lib/core/model/records';
import { callTableWorker } from '../../../lib/data/download/call-table-worker';
import { saveBlob } from '../../../lib/data/download/save-file';
import { filtersOrSorts, type TableView } from '../../../lib/data/query/table-view';
import { Button } from '../../shared/controls/button';
import { Dialog } from '../../shared/controls/dialog';
import { ErrorMessage, RadioGroup } from '../../shared/controls/form-controls';
import { showToast } from '../../shared/controls/toast';
import { lastFormat, showDownloadToast } from '../../shared/run/run-commands';

/** A larger table would freeze the page that it is pasted into. */
const MAX_COPIED_MB = 30;

/** `rows` is the number of rows in the view, if that is known yet. */
export function ExportDialog({
  run,
  view,
  rows,
  onClose,
}: {
  run: Run;
  view: TableView;
  rows?: number;
  onClose(): void;
}) {
  const { id, table } = run;
  const isNarrowed = filtersOrSorts(view) || view.hidden.length > 0;
  const [format, setFormat] = useState(lastFormat.get);
  const [part, setPart] = useState(isNarrowed ? 'view' : 'all');
  const [{ isBusy, error }, setState] = useState<{ isBusy?: boolean; error?: string }>({});
  const fileAs = (wanted: ExportFormat) =>
    callTableWorker('file', { id, format: wanted, view: part === 'view' ? view : undefined });
  const whileBusy = (work: () => Promise<void>) => () => {
    setState({ isBusy: true });
    return work().then(onClose, (error) => setState({ error: messageOf(error) }));
  };

  async function download() {
    lastFormat.set(format);
    const { blob, ...file } = await fileAs(format);
    await saveBlob(blob, file.name);
    showDownloadToast(file);
  }

  async function copy() {
    const share = part === 'view' && rows !== undefined ? rows / table.rows : 1;
    if (share * table.bytes > MAX_COPIED_MB * 1e6)
      throw new Error(`Copy takes up to ${MAX_COPIED_MB} MB. Download a file instead.`);
    const { blob, rows: n, notes } = await fileAs('tsv');
    await navigator.clipboard.writeText(await blob.text());
    showToast([`Copied ${count(n, 'row')}. Paste them into Sheets or Excel.`, ...notes].join(' '), notes.length > 0);
  }

  const actions = (
    <>
      <Button icon={ClipboardCopy} disabled={isBusy} title="For pasting into a spreadsheet" onClick={whileBusy(copy)}>
        Copy
      </Button>
      <Button variant="primary" icon={Download} disabled={isBusy} onClick={whileBusy(download)}>
        {isBusy ? 'Working…' : 'Download'}
      </Button>
    </>
  );
  const size = (n: number, columns: number) => `${count(n, 'row')}, ${count(columns, 'column')}`;
  const all = table.columns.length;
  return (
    <Dialog title="Export" actions={actions} onClose={onClose}>
      {isNarrowed && (
        <RadioGroup
          label="What"
          value={part}
          options={[
            ['view', 'This view', rows === undefined ? '' : size(rows, all - view.hidden.length)],
            ['all', 'Everything', size(table.rows, all)],
          ]}
          onChange={setPart}
        />
      )}
      <RadioGroup<ExportFormat>
        label="Format"
        value={format}
        options={Object.entries(EXPORT_FORMATS).map(([each, { name, hint }]) => [each as ExportFormat, name, hint])}
        onChange={setFormat}
      />
      <ErrorMessage text={error} />
    </Dialog>
  );
}
