/** How a page's markup ends. */
export type MarkupEnding =
  /** It has `</body>` or `</html>`. */
  | 'closed'
  /** It ends with a tag, and only end tags that HTML makes optional are missing. */
  | 'balanced'
  /** It ends in text, and only optional end tags are missing. */
  | 'in-text'
  /** It ends with a tag, and a required end tag is missing. */
  | 'open'
  /** It ends in text, and a required end tag is missing. */
  | 'open-in-text';

/** The little that is needed to tell a web page from the others of its type. */
export interface PageOutline {
  /** The address that was shown when the page was read, which a form step may have changed. */
  url: string;
  heading: string;
  title: string;
  /** A hash of the first words after the heading, without their digits. */
  lead: number;
  /** Hashes of the kinds of element that follow the heading. */
  shape: number[];
  /** A hash of the elements around the items of its first list. */
  container?: number;
  /** What its heading or title claims to be. Words alone prove nothing, since a book may be called "Slow Down". */
  notice?: 'missing' | 'blocked';
  /** Only a whole document that was fetched has this. */
  ending?: MarkupEnding;
}

/** An outline, with what the recipe found on the page. */
export interface PageProfile extends PageOutline {
  /** A "1" or a "0" for each field, list and link, by whether it has a value. */
  filled: string;
  /** A hash of its heading, title and lead. */
  wording: number;
  /** A hash of its wording and its first values, which two addresses share only if they show one page. */
  content: number;
  /** True if it has the words of its address or of the item that led to it, and false if it lacks that item's. */
  isNamed?: boolean;
  /** The pattern of the address that its first item links to. */
  itemPattern?: string;
}
