import Papa from 'papaparse';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { messageOf } from '../../../lib/core/base/errors';
import { count, formatDateTime, formatList } from '../../../lib/core/base/text';
import { countAddresses } from '../../../lib/core/recipe/ranges';
import type { StartSettings } from '../../../lib/recipe-io/edit/start-changes';
import { findAddressColumns, formatErrorLines, readAddressList } from '../../../lib/recipe-io/import/addresses';
import { readSheets, sheetOfText } from '../../../lib/recipe-io/import/sheets';
import { addressColumnsOfRun } from '../../../lib/runtime/panel/run-addresses';
import { Button } from '../controls/button';
import { FileButton } from '../controls/file-button';
import { Checkbox, ErrorMessage, Select } from '../controls/form-controls';
import { useAsync } from '../controls/use-async';
import { useRuns } from '../controls/use-live-query';

const MAX_LINES_SHOWN = 5000;

export type AddressOrigin = 'typed' | 'file' | 'run';

interface Props {
  origin: AddressOrigin;
  /** The recipe's current start, which stays as it is until something is typed. */
  present: StartSettings;
  /** Gets undefined while there is no usable list. */
  onChange(starts: StartSettings | undefined): void;
}

/** The input for a list of addresses, which is typed or taken from a file or a run, with its errors. */
export function AddressInput({ origin, present, onChange }: Props) {
  const runs = useRuns()?.filter(({ table }) => table.rows > 0) ?? [];
  const [typed, setTyped] = useState<string>();
  const [file, setFile] = useState<File>();
  const [runId, setRunId] = useState('');
  const [wanted, setWanted] = useState('');
  const [carries, setCarries] = useState(true);
  const [excused, setExcused] = useState<unknown>();
  const run = runs.find(({ id }) => String(id) === runId) ?? runs[0];
  const { value: columns, error } = useAsync(async () => {
    if (origin === 'file') return file && findAddressColumns(await readSheets(file, file.name));
    if (origin === 'run') return run && addressColumnsOfRun(run);
    return typed?.trim() ? findAddressColumns([sheetOfText(typed)]) : undefined;
  }, [origin, typed, file, run?.id]);
  const column = columns?.find(({ name }) => name === wanted) ?? columns?.[0];
  const { list, tooMany } = useMemo(() => {
    try {
      return { list: column && readAddressList(column, present.urls ?? [present.sitemap ?? []].flat()) };
    } catch (error) {
      return { tooMany: messageOf(error) };
    }
  }, [column]);
  const isUntouched = origin === 'typed' && typed === undefined && !!present.urls;
  const isBlocked = !!list?.errors.length && excused !== list;
  const starts = useMemo(() => {
    if (isUntouched) return present;
    return list?.urls.length && !isBlocked
      ? { urls: list.urls, ...(carries && list.carry && { carry: list.carry }) }
      : undefined;
  }, [isUntouched, list, isBlocked, carries]);
  useLayoutEffect(() => onChange(starts), [starts]);
  const { urls = [] } = present;

  return (
    <div class="stack">
      {origin === 'typed' && (
        <textarea
          class="code"
          autofocus
          onFocus={({ currentTarget }) => typed === undefined && currentTarget.select()}
          rows={5}
          wrap="off"
          aria-label="Addresses, one to a line"
          placeholder={
            urls.length > MAX_LINES_SHOWN
              ? 'Too many to show. Paste others to replace them.'
              : 'One to a line, or cells from a spreadsheet.\nshop.example/page/[1-50] is fifty pages.'
          }
          spellcheck={false}
          value={typed ?? (urls.length > MAX_LINES_SHOWN ? '' : asText(present))}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      )}
      {origin === 'file' && (
        <div class="row">
          <FileButton onFiles={(first) => setFile(first)}>Choose a file</FileButton>
          <span class="soft clip">{file?.name ?? 'CSV, Excel or text'}</span>
        </div>
      )}
      {origin === 'run' && !run && <p class="soft">No run has rows yet.</p>}
      {origin === 'run' && run && (
        <Select
          label="Run"
          value={String(run.id)}
          options={runs.map(({ id, name, startedAt, table }) => [
            String(id),
            `${name}, ${formatDateTime(startedAt)}, ${count(table.rows, 'row')}`,
          ])}
          onChange={setRunId}
        />
      )}
      {column && columns && (columns.length > 1 || origin === 'run') && (
        <div class="row">
          Addresses in
          <Select
            label="Column of addresses"
            value={column.name}
            options={columns.map(({ name }) => [name, name])}
            onChange={setWanted}
          />
        </div>
      )}
      {list?.carry && (
        <Checkbox on={carries} onChange={setCarries}>
          Put {formatList(list.carry.columns)} into the rows
        </Checkbox>
      )}
      <ErrorMessage text={error ?? tooMany ?? (isBlocked ? formatErrorLines(list.errors, 4) : undefined)} />
      <p class="row soft" role="status">
        {(list ?? starts)?.urls && count(countAddresses((list ?? starts)?.urls ?? []), 'address', 'addresses')}
        {isBlocked && list.urls.length > 0 && (
          <Button variant="link" onClick={() => setExcused(list)}>
            {list.errors.length > 1 ? `Leave out those ${count(list.errors.length, 'line')}` : 'Leave out that line'}
          </Button>
        )}
      </p>
    </div>
  );
}

/** Returns the addresses and their carried columns as a spreadsheet would copy them. */
function asText({ urls = [], carry }: StartSettings): string {
  if (!carry) return urls.join('\n');
  const rows = [['address', ...carry.columns], ...urls.map((url, i) => [url, ...(carry.rows[i] ?? [])])];
  return Papa.unparse(rows, { delimiter: '\t', newline: '\n' });
}
