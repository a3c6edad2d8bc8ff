import { useState } from 'preact/hooks';
import type { Recipe } from '../../../lib/core/recipe/schema';
import { LimitField } from '../controls/form-controls';

type Crawl = NonNullable<Recipe['crawl']>;

interface Props {
  crawl: Crawl;
  follows: boolean;
  onChange(change: Crawl): void;
}

/** Which of a site's pages a run reads, and how many. */
export function CrawlLimitFields({ crawl, follows, onChange }: Props) {
  return (
    <div class="reach">
      <Patterns
        label="Only"
        example="/products/"
        patterns={crawl.include}
        onChange={(include) => onChange({ include })}
      />
      <Patterns
        label="Not"
        example="/cart  ?sort=  *.pdf"
        patterns={crawl.exclude}
        onChange={(exclude) => onChange({ exclude })}
      />
      <span>Up to</span>
      <span class="row wrap">
        <LimitField label="Most pages" value={crawl.maxPages} onChange={(maxPages) => onChange({ maxPages })} /> pages
        {follows && (
          <span class="row">
            <LimitField
              label="Most links from the start"
              min={0}
              value={crawl.maxDepth}
              onChange={(maxDepth) => onChange({ maxDepth })}
            />
            links deep
          </span>
        )}
      </span>
    </div>
  );
}

function Patterns({
  label,
  example,
  patterns = [],
  onChange,
}: {
  label: string;
  example: string;
  patterns?: string[];
  onChange(patterns?: string[]): void;
}) {
  const [text, setText] = useState(patterns.map((each) => each.replaceAll(' ', '%20')).join(' '));
  return (
    <>
      <span>{label}</span>
      <input
        type="text"
        aria-label={`${label} addresses like`}
        title="Parts of addresses, with spaces between them. One that starts with / is the start of a path, and * is any text."
        placeholder={`such as ${example}`}
        spellcheck={false}
        value={text}
        onInput={({ currentTarget: { value } }) => {
          const parts = value.split(/,?\s+|,(?=\/)|,$/).filter(Boolean);
          setText(value);
          onChange(parts.length ? parts : undefined);
        }}
      />
    </>
  );
}
