import { strToU8, zipSync } from 'fflate';
import { FolderDown } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../lib/core/base/errors';
import { safeFileName } from '../../lib/core/base/file-names';
import type { SavedRecipe } from '../../lib/core/model/records';
import { saveBlob } from '../../lib/data/download/save-file';
import { tabTypesOf } from '../../lib/data/store/recipes';
import { runsOf } from '../../lib/data/store/runs';
import {
  type ColumnSelector,
  columnSelectorsOf,
  cssOf,
  formulaOf,
  xpathOf,
} from '../../lib/engine/export/column-selectors';
import { UntranslatableError } from '../../lib/page/select/to-xpath';
import { Button } from '../shared/controls/button';
import { Dialog } from '../shared/controls/dialog';
import { ErrorMessage } from '../shared/controls/form-controls';

const WRITERS = { CSS: cssOf, XPath: xpathOf, IMPORTXML: formulaOf };

/** Offers the recipe's selectors as CSS, XPath and IMPORTXML, and the whole recipe as a Scrapy project. */
export function OtherToolsDialog({ saved, onClose }: { saved: SavedRecipe; onClose(): void }) {
  const { recipe } = saved;
  const [{ status, text, error }, setOutcome] = useState<{ status?: string; text?: string; error?: string }>({});
  const nameOf = ({ field }: ColumnSelector) => field?.name ?? 'the list';

  async function copy(rule: ColumnSelector, language: keyof typeof WRITERS) {
    try {
      const written = WRITERS[language](rule, recipe);
      await navigator.clipboard.writeText(written);
      setOutcome({ status: `Copied ${nameOf(rule)} as ${language}:`, text: written });
    } catch (error) {
      if (!(error instanceof UntranslatableError)) throw error;
      setOutcome({ error: `${language} cannot say the rule for ${nameOf(rule)}: ${error.message}.` });
    }
  }

  async function saveProject() {
    const { buildScrapyProject } = await import('../../lib/recipe-io/scrapy/project');
    const { files, notes } = buildScrapyProject(recipe, tabTypesOf(saved, await runsOf(saved.id)));
    const zip = zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, strToU8(content)])));
    const name = safeFileName(recipe.name, ' scrapy.zip');
    await saveBlob(new Blob([zip as Uint8Array<ArrayBuffer>], { type: 'application/zip' }), name);
    setOutcome({
      status: [`Saved “${name}”.`, ...notes, 'Unpack it, and run:'].join(' '),
      text: 'scrapy crawl recipe -O rows.csv',
    });
  }

  const actions = (
    <Button icon={FolderDown} onClick={() => saveProject().catch((error) => setOutcome({ error: messageOf(error) }))}>
      Download as a Scrapy project
    </Button>
  );
  return (
    <Dialog title="Use this recipe in other tools" actions={actions} closeLabel="Close" onClose={onClose}>
      <p class="soft">Copy a rule for another crawler, or as a formula for Google Sheets.</p>
      <ul class="rules">
        {columnSelectorsOf(recipe).map((rule, i) => (
          <li key={i} class="row">
            <span class="grow clip">
              {rule.field ? rule.field.name : <b>The list</b>} <span class="soft">on “{rule.type}”</span>
            </span>
            {(Object.keys(WRITERS) as (keyof typeof WRITERS)[]).map((language) => (
              <Button
                key={language}
                variant="quiet"
                title={`Copy ${nameOf(rule)} as ${language}`}
                onClick={() => copy(rule, language)}
              >
                {language}
              </Button>
            ))}
          </li>
        ))}
      </ul>
      <p role="status">{status ?? 'What you copy shows here:'}</p>
      <textarea class="code" rows={3} readOnly aria-label="What was copied" value={text ?? ''} />
      <ErrorMessage text={error} />
    </Dialog>
  );
}
