/** Every weight of detection, with its reason. None is about a site. */
export const WEIGHT = {
  /** Where an element lies. The least of these along its ancestors multiplies a list's weight. */
  zone: {
    /** Menus, footers and filters are long, regular and never the point of the page. */
    navigation: 0.05,
    /** Hidden in the markup: a menu that drops down, a closed tab, a dialog. */
    hidden: 0.05,
    /** Sidebars, carousels and "related" boxes hold real records, but of other pages. */
    aside: 0.25,
    /** Under a heading such as "You may also like", which leaves no doubt. */
    recommended: 0.1,
  },

  /** A list's weight is the product of these and of how much each item says. */
  list: {
    /** The power of the number of items. Below 1, so that 200 bare links do not beat 10 rich cards. */
    countExponent: 0.6,
    /** Parts beyond this many say no more about whether an item is a record. */
    maxParts: 6,
    /** Nor do letters beyond this many. */
    maxLetters: 300,
    /** An item that is itself a list of many links is a section of a menu or of a front page. */
    sections: 0.2,
    /** An item of more elements than `mostElements` is a part of the page, with a list of its own inside. */
    huge: 0.05,
    maxElements: 500,
    /** Nothing but one short link in each item: a menu, whatever it is called. */
    bareLinks: 0.4,
    /** Two of a kind are mostly a toolbar above and below, or the halves of a layout. */
    pair: 0.3,
    /** Rows under a header were made to be a table. */
    headed: 2,
    /** Items whose words repeat are controls or decoration. */
    repeating: 0.2,
    /** Paragraphs and bullet points of a text repeat too. */
    prose: 0.15,
    /** Records mostly lead to a page of their own; benefits and FAQs do not. */
    unlinked: 0.6,
    /** A price or a date in each item is what shops, news and forums have in common. */
    priceOrDate: 1.5,
    /** A pager stands next to the list that it pages. */
    paged: 2,
    /** The main list follows the page's heading. */
    beforeHeading: 0.5,
    /** Below this weight a list is not offered beside another: a pager, a row of icons. */
    minOffered: 7,
  },

  /** Whether the page is about one thing. Its best list is the main one if it outweighs the product of these. */
  single: {
    /** What a list must weigh on a page with no other sign. */
    base: 15,
    /** What is left of that when the list is nearly all that the page says. */
    alone: 0.05,
    /** Structured data names one product, article or the like that is not an item of the list. */
    described: 6,
    /** `og:type` says so. Many list pages inherit it from their site's theme. */
    openGraph: 1.5,
    /** A buy button outside the list, with a price beside the heading. */
    forSale: 20,
    /** The list is what readers say, under some running text. */
    discussed: 10,
    /** For each this many letters of running text before the list, it must weigh `base` more. */
    proseLetters: 150,
    /** Text after a list counts this much of that: shops put essays for search engines there. */
    proseAfter: 0.1,
    /** And all of it counts this much when the list has a next page or prices, or is a table longer than the text. */
    proseBesideMain: 0.15,
  },

  /** Added up for a part of an item. The highest is its title. */
  title: {
    /** Less a tenth for each level, so that `h2` beats `h3`. */
    heading: 4.2,
    /** A class such as "title" or "name"; as much is taken off for "author" or "brand". */
    named: 3,
    link: 2,
    /** A price, a date or a number is seldom what a thing is called. */
    notWords: -4,
    /** Up to this much for length, reached at 40 letters. */
    length: 2,
    /** Over 200 letters is a summary. */
    tooLong: -1,
    /** Up to this much for a part that every item has, and each a different one. */
    identifies: 5,
  },

  /** Added up for a link of an item. Of those that are known to show a page, the highest opens the item. */
  itemLink: {
    onTitle: 4,
    /** Another link with the title's address, such as the picture's. */
    sameAsTitle: 2,
    /** Up to this much for how often the item repeats the address. */
    repeated: 2,
    picture: 0.5,
    /** Its address lies right below the list's, as /invoices/7 does. */
    belowList: 7,
    /** Up to this much for the share of items that have it. */
    inEveryItem: 12,
    /** It holds the number in the item's `id`, as a post's own link does. */
    ownId: 2,
    /** A post's title is its writer's name, whose link leads to a person. */
    profile: -6,
    /** Other items have it too, so it leads to a category or a seller. */
    shared: -5,
  },

  /** Added to the share of items that have a value. The highest become columns. */
  column: {
    /** What people come for: a price, a date, a picture, a rating. */
    wanted: 1,
    /** The markup says what it is, by a header, a label or a known word. */
    named: 0.6,
    /** Up to this much for values that differ from row to row. */
    varied: 0.5,
    /** "$25 a month" is the price only where no bare amount is. */
    wordyPrice: -0.7,
    /** A value in fewer items than this is a badge. Old prices and table cells may be rarer. */
    minFillRate: 0.25,
  },

  /** Added up for a price, a date or a name on a page about one thing. The highest is the thing's own. */
  shown: {
    /** Up to this much for standing by the heading. Recommended things come later. */
    near: 4,
    /** Its markup says what it is. */
    named: 2,
    /** Structured data agrees. Less than `reduced`, since it often misses a sale. */
    stated: 1,
    /** Its markup says "sale" or "now". */
    reduced: 1.5,
  },

  /** Added up for a link. The highest is Next, if it reaches `enough`. */
  next: {
    minScore: 5,
    /** Added for a button straight after the list. Filters and long texts have a "Show more" too. */
    afterList: 1,
    /** The site says so to search engines. Blogs say it of the next post too. */
    rel: 4,
    /** "Next", "Older posts" or "Load more" and nothing else. */
    words: 4,
    /** A class or an icon named "next". Carousels have them too. */
    name: 3,
    arrow: 2.5,
    /** It leads where the pager's current number plus one does. */
    number: 5,
    /** Its address is this page's with one number stepped up. */
    address: 3,
    /** Added when that number is called "page" and goes up by just one. Blogs call such a link "Previous". */
    exact: 2,
    inPager: 2,
    /** It leads to another path, with no page number: the next story, not the next page. */
    elsewhere: -3,
    /** In a menu, a sidebar or a carousel, or hidden. */
    aside: -3,
  },
};
