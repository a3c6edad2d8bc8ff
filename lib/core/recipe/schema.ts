import * as z from 'zod';

// Extension pages may not evaluate generated code.
z.config({ jitless: true });

const name = z.string().regex(/\S/, 'must not be empty');
const selector = name.describe(
  'CSS, XPath when it starts with /, ./, ../ or (, or JSONPath from a $. Relative to its scope.',
);
const all = z.boolean().describe('Take every match, not just the first.').optional();

const cleaning = z.strictObject({
  do: z.enum([
    'before',
    'after',
    'replace',
    'part',
    'rows',
    'match',
    'lower',
    'upper',
    'title',
    'default',
    'lowest',
    'highest',
    'currency',
  ]),
  text: z.string().describe('What to look for or split at, or the default.').optional(),
  pattern: z.string().max(2000).describe('For "match" and "replace": a regular expression.').optional(),
  with: z.string().describe('What takes its place. With a pattern, $1 is its first group.').optional(),
  part: z.int().min(1).describe('For "part": which one, from 1.').optional(),
  rest: z.boolean().describe('For "part": with all the later ones.').optional(),
});

export const MAX_CLEANING_STEPS = 30;

/** The rules that apply to a column after it is read. They can be changed after a run. */
const rules = z.strictObject({
  clean: z.array(cleaning).max(MAX_CLEANING_STEPS).describe('Steps, in order, before the type is applied.').optional(),
  type: z.enum(['text', 'number', 'date']).describe('A value that does not convert keeps its text.').optional(),
  locale: name.describe('How its numbers and dates are written, such as "de" or "en-GB".').optional(),
  required: z.boolean().describe('A row without it is flagged.').optional(),
  save: z.boolean().describe('Save the files at its addresses, and add a column with their names.').optional(),
});

const derived = z.strictObject({
  name: name.describe('The name of the column.'),
  from: name.describe('The column whose original text it starts from, or _start, _page, _position or _blank.'),
  ...rules.shape,
});

const filter = z.strictObject({
  column: name,
  is: z.enum(['filled', 'empty', 'containing', 'not-containing', 'equal', 'not-equal', 'at-least', 'at-most']),
  value: z.union([z.string(), z.number()], 'must be text or a number').optional(),
});

const field = z.strictObject({
  name: name.describe('The name of the column.'),
  selector: selector.optional(),
  read: z
    .string()
    .regex(
      /^(text|full-text|all-text|raw-text|((current|old)-)?price|rating|availability(:[\w:.@-]+)?|sku|cell|heading|post(:own)?|count|plain|pairs|group(:@[^\s"'>/=]+)?|link(:(text|attribute|script|any))?|image(:src)?|html|value|contact:(phone|mobile|fax|email|website|address)|line:(-?[1-9]\d*|[^:]+:)|article(:(headline|author|date|text))?|visit:(address|status|final-address|depth|referrer)|find:.*[^\s*].*|data:[\w:.@-]+|record:\$.*|@[^\s"'>/=]+)$/,
      'must be "text", "link", "image", "html", "@" and the name of an attribute, or another of the ways that docs/recipes.md lists',
    )
    .describe('What to take from the match. The default is "text". "article" and those with a colon need no selector.')
    .optional(),
  all,
  inPane: z.boolean().describe('Its selector is relative to the "pane" that its item opens.').optional(),
  inRecord: z
    .string()
    .regex(/^\$/, 'must be a JSONPath that starts with $')
    .describe('Where the site’s data has this column’s text. It tells which record belongs to a row.')
    .optional(),
  except: z.array(name).describe('For "pairs": labels that get no column.').optional(),
  firstPage: z.boolean().describe('On later pages of a "next", keep the value of the first.').optional(),
  ...rules.shape,
});

const LINK_READS = ['link', 'link:text', 'link:attribute', 'link:script', 'link:any'] as const;

const link = z.strictObject({
  selector,
  to: name.describe('The page type that reads the target.'),
  all,
  once: z
    .boolean()
    .describe('It only navigates: its target gives rows once in a run, whatever leads there.')
    .optional(),
  read: z
    .enum([...LINK_READS, 'visit:address'])
    .describe('Where the address is. "visit:address" is the page itself.')
    .optional(),
  address: z
    .string()
    .regex(/\{\}/, 'must hold {}, where the value goes')
    .describe('Builds the address, with the match in place of {}. It stays on the site of its page.')
    .optional(),
  by: z.literal('click', 'must be "click"').describe('It has no address, and opens its target by script.').optional(),
});

const list = z
  .strictObject({
    selector,
    fields: z.array(field).optional(),
    get lists() {
      return z.array(list).optional();
    },
    links: z.array(link).optional(),
    reveal: selector.describe('What to click in each item before it is read.').optional(),
    pane: selector
      .describe(
        'What "reveal" opens, such as a dialog. It is looked for in the page, unless it starts with :scope, >, + or ~.',
      )
      .optional(),
  })
  .meta({ id: 'list', description: 'Each match is an item, and a scope of its own.' });

export const MAX_STEPS = 50;
const MAX_STEP_VALUES = 10_000;

/** The keys that a step and a `next` share for clicking through several buttons. */
const buttons = {
  once: z.boolean().describe('With "all": press each button once, and not for as long as it brings more.').optional(),
  sameBy: z
    .enum(['text', 'html', 'tags', 'place'])
    .describe('With "all": what makes two buttons one. The default is "text".')
    .optional(),
};

const step = z.strictObject({
  do: z.enum(['click', 'type', 'choose', 'scroll', 'wait']),
  selector: selector.optional(),
  label: z.string().describe('What a person calls the element.').optional(),
  value: z.string().describe('The text to type, or the option to choose.').optional(),
  ask: z
    .literal(true, 'must be true')
    .describe('In place of words to type: whoever imports the recipe gives their own.')
    .optional(),
  checked: z.boolean().describe('For a box or a switch: click only to make it so.').optional(),
  down: z.int().min(1).max(50).describe('After typing, go down this many suggestions.').optional(),
  enter: z.boolean().describe('Press Enter after typing.').optional(),
  optional: z.boolean().describe('Go on if the element is not there.').optional(),
  unless: selector.describe('Leave the step out if the page has this.').optional(),
  for: selector.describe('Click or scroll again for as long as that brings new matches of this.').optional(),
  most: z.int().min(1).describe('With "for": so many matches are enough.').optional(),
  all: z.boolean().describe('Click every match, also those that turn up later.').optional(),
  ...buttons,
  each: name.describe('Read the page once for each option, match or value, which goes into this column.').optional(),
  values: z
    .array(z.string())
    .min(1)
    .max(MAX_STEP_VALUES)
    .describe('With "each": the words to type, or the options to keep to.')
    .optional(),
});

const jsonObject = z.record(z.string(), z.unknown());

const post = z.strictObject({
  json: z.union([jsonObject, z.array(z.unknown())], 'must be an object or a list').optional(),
  form: z
    .record(z.string(), z.union([z.string(), z.number(), z.array(z.string())], 'must be text, a number or a list'))
    .describe('The fields of a form.')
    .optional(),
  graphql: name.describe('A GraphQL query. A mutation is refused.').optional(),
  variables: jsonObject.describe('For "graphql": its variables.').optional(),
  ask: z
    .literal(true, 'must be true')
    .describe('In place of a body: whoever imports the recipe gives their own.')
    .optional(),
});

export const pageTypeSchema = z.strictObject({
  format: z.enum(['html', 'json', 'xml', 'csv']).describe('What its addresses give. "csv" is also TSV.').optional(),
  encoding: name
    .describe('For a page or file that names no encoding or a wrong one, such as "windows-1252".')
    .optional(),
  post: post
    .describe(
      'Request it by POST, with this body. A parameter of the address that names a place in the body goes there.',
    )
    .optional(),
  response: z
    .strictObject({
      address: z
        .string()
        .regex(/^(\/|https?:\/\/)[^?#]*$/, 'must be a path or an address, without a query')
        .describe('Its path, or its address if that is on another host. * stands for one part of the path.'),
      with: z
        .record(z.string(), z.string())
        .describe('Parameters of its address or body that it must have.')
        .optional(),
    })
    .describe('Open the page in a real tab, and read the data that it receives for this request.')
    .optional(),
  steps: z.array(step).max(MAX_STEPS).describe('What to do in a real tab before reading.').optional(),
  frame: z.array(selector).min(1).max(8).describe('The frame that holds what is read, outermost first.').optional(),
  fields: z.array(field).optional(),
  lists: z.array(list).optional(),
  links: z.array(link).optional(),
  next: z
    .strictObject({
      selector: selector.optional(),
      by: z.enum(['link', 'number', 'click', 'auto', 'scroll', 'header', 'cursor', 'page', 'offset']).optional(),
      all: z.boolean().describe('Follow or click every match, not just the first.').optional(),
      ...buttons,
      read: z.enum(LINK_READS).describe('Where the address is.').optional(),
      anew: z.boolean().describe('Do the steps on each next page too.').optional(),
      skipFirst: z.boolean().describe('For "click": leave out what is shown only before the first click.').optional(),
      param: name
        .describe(
          'For "cursor", "page" and "offset": the parameter of the address, or the place in the body, that takes it.',
        )
        .optional(),
      maxRows: z.int().min(1).describe('For "click" and "scroll": the most items of one list.').optional(),
      maxPages: z
        .int()
        .min(1)
        .describe('For "click" and "scroll": the most loads of one list, with the first.')
        .optional(),
    })
    .describe('More of the same page type.')
    .optional(),
  scroll: z.boolean().describe('Scroll each page to its end before its Next is followed.').optional(),
  onlyThisPage: z.boolean().describe('The rest of its list is not wanted, and is no gap.').optional(),
  total: z
    .strictObject({ selector })
    .describe('Where the page says how many items its list has in all. The report compares.')
    .optional(),
  live: z
    .literal([true, false, 'auto'])
    .describe('Read it in a real tab. Absent or "auto": only if that shows other values.')
    .optional(),
});

const remembered = z.strictObject({
  found: z.int().min(0),
  of: z.int().min(1).describe('It had "found" matches in so many items or pages.'),
  place: z.number().describe('For a list, about how far from the heading it began.').optional(),
  looks: z.array(z.string().max(500)).min(1).max(20).describe('What it was like, then its neighbours.').optional(),
});
const memory = z.record(z.string(), z.record(z.string(), remembered));

export const recipeSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(1, 'must be 1; a recipe with a higher version needs a newer Gleaner'),
    name,
    start: z.strictObject({
      urls: z
        .array(z.string().trim())
        .min(1, 'needs at least one address')
        .describe('Addresses. [1-50], [001-100] and [0-100:10] are ranges.')
        .optional(),
      carry: z
        .strictObject({ columns: z.array(name), rows: z.array(z.array(z.string())) })
        .describe('Values that go into the rows: one list of them for each of "urls".')
        .optional(),
      sitemap: z
        .union([z.string().trim(), z.array(z.string().trim()).min(1)], 'must be an address, or a list of them')
        .describe('In place of "urls": a sitemap, or a site whose sitemap is to be found.')
        .optional(),
      matching: z
        .string()
        .max(2000)
        .describe('Of a sitemap, only addresses that hold this regular expression.')
        .optional(),
      leastPriority: z.number().describe('Of a sitemap, no entries with a lower priority.').optional(),
      ask: z
        .string()
        .describe('In place of "urls": what the person is to give the address of, before a run.')
        .optional(),
      page: name.describe('The page type of the start addresses.'),
    }),
    pages: z.record(name, pageTypeSchema).describe('The page types, by name.'),
    columns: z.array(name).describe('The order of the columns. Those not named follow.').optional(),
    key: z.array(name).describe('The fields that identify a row from one run to the next.').optional(),
    compare: z.array(name).describe('The columns whose changes count. The default is all.').optional(),
    derived: z.array(derived).describe('Columns that are made of other columns.').optional(),
    filters: z.array(filter).describe('Only rows that pass all of these are kept, and those with an error.').optional(),
    unique: z
      .array(name)
      .min(1)
      .describe('Of the rows that are alike in these columns, only the first is kept.')
      .optional(),
    crawl: z
      .strictObject({
        concurrency: z.int().min(1).max(32).describe('Requests at once, for each host.').optional(),
        delayMs: z.number().min(0).max(3_600_000).describe('Time between starts, for each host.').optional(),
        maxPages: z.int().min(1).optional(),
        maxDepth: z.int().min(0).describe('Links from a start address. `next` does not count.').optional(),
        include: z.array(name).describe('Of a sitemap and back links, only addresses like these.').optional(),
        exclude: z.array(name).describe('Of a sitemap and back links, no addresses like these.').optional(),
        until: name.describe('End at the first page that fills this column.').optional(),
        robots: z.boolean().describe('Obey robots.txt.').optional(),
        login: z.boolean().describe("Send the person's cookies.").optional(),
        sites: z.array(name).describe('Further sites that the run may enter, or "*".').optional(),
      })
      .optional(),
    memory: memory.describe('What Gleaner remembers of each page type, to find it again after a redesign.').optional(),
  })
  .meta({ title: 'Gleaner recipe' });

export type Recipe = z.infer<typeof recipeSchema>;
export type Memory = z.infer<typeof memory>;
export type PageType = z.infer<typeof pageTypeSchema>;
export type List = z.infer<typeof list>;
export type Field = z.infer<typeof field>;
export type ColumnRules = z.infer<typeof rules>;
export type CleaningStep = z.infer<typeof cleaning>;
export type DerivedColumn = z.infer<typeof derived>;
export type RowFilter = z.infer<typeof filter>;
export type Post = z.infer<typeof post>;
export type ResponsePattern = NonNullable<PageType['response']>;
export type Step = z.infer<typeof step>;
export type Link = z.infer<typeof link>;
export type Scope = Pick<PageType, 'fields' | 'lists' | 'links'>;

export function recipeJsonSchema(): string {
  return `${JSON.stringify(z.toJSONSchema(recipeSchema, { io: 'input' }), null, 2)}\n`;
}
