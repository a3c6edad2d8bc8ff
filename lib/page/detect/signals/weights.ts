/** All the weights of detection, each with its reason. None is specific to a site. */
export const WEIGHT = {
  /** Factors for the region of the page. The smallest along an element's ancestors multiplies a list's weight. */
  zone: {
    /** Menus, footers and filters are long, regular and never the point of the page. */
    navigation: 0.05,
    /** Hidden markup, such as a drop-down menu, a closed tab or a dialog, is not what the person is looking at. */
    hidden: 0.05,
    /** Sidebars, carousels and "related" boxes hold real records, but of other pages. */
    aside: 0.25,
    /** A heading such as "You may also like" leaves no doubt that a list is secondary. */
    recommended: 0.1,
  },

  /** A list's weight is the product of these factors and of how much content each item has. */
  list: {
    /** The item count is raised to this power. It is below 1 so that 200 bare links do not beat 10 rich cards. */
    countExponent: 0.6,
    /** Parts beyond this many say no more about whether an item is a record. */
    maxParts: 6,
    /** Text beyond this length is no further evidence of a record either. */
    maxLetters: 300,
    /** An item that is itself a list of many links is a section of a menu or of a front page. */
    sections: 0.2,
    /** An item with more than `maxElements` elements is a section of the page, with a list of its own inside. */
    huge: 0.05,
    maxElements: 500,
    /** Items that are only one short link each are a menu, whatever their classes say. */
    bareLinks: 0.4,
    /** Just two similar elements are usually the toolbars above and below a list, or the halves of a layout. */
    pair: 0.3,
    /** Rows under a header were designed as a table of data. */
    headed: 2,
    /** Entries under a letter or a version are an index or a changelog, however short they are. */
    indexed: 6,
    /** Columns of bare text that fill a page outweigh all its running text by this much, but not a product or an article. */
    mainLines: 4,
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
    /** A list below this weight, such as a pager or a row of icons, is not offered as an alternative. */
    minOffered: 7,
  },

  /**
   * Evidence that the page is about a single item. Its best list is the main list only if it outweighs their product.
   */
  single: {
    /** A list must exceed this weight on a page with no other evidence. */
    base: 15,
    /** The threshold nearly vanishes when the list is almost all of the page's text. */
    alone: 0.05,
    /** Structured data names one product, article or the like that is not an item of the list. */
    described: 6,
    /**
     * `og:type` names a product or an article. That is weak evidence, since list pages inherit it from the site's
     * theme.
     */
    openGraph: 1.5,
    /** A buy button outside the list and near the heading marks a product page. */
    forSale: 20,
    /** A price stands under the heading and before the list, which has no pager. */
    priced: 5,
    /** The page sells one product and the list has no prices, as a size chart or a menu has none. */
    unpriced: 50,
    /** The list is readers' comments or reviews, under an article or a product. */
    discussed: 10,
    /** The threshold grows by `base` for each this many letters of running text before the list. */
    proseLetters: 150,
    /** Text after the list counts less, because shops put essays for search engines there. */
    proseAfter: 0.1,
    /** Running text counts less when the list has a next page or prices, or is a table longer than the text. */
    proseBesideMain: 0.15,
  },

  /** What makes a group of texts the posts of a discussion. */
  post: {
    /** A text's length is raised to this power, so that many posts outweigh one long one. */
    lengthExponent: 0.6,
    /** A text is multiplied by this if it is called a body or a message. */
    bodyName: 1.3,
    /** Microdata calls it the text. */
    markedBody: 2,
    /** A class for styling, or a bare tag, is shared by other texts too. */
    weakKey: 0.8,
    /** A signature, a quotation or a byline is not the post's text. */
    otherName: 0.1,
    /** A paragraph is the text only if nothing holds it apart from the byline. */
    paragraph: 0.5,
    /** One text with a byline gives way to several shorter ones, which may answer it. */
    single: 0.1,
    /** These are summed for each short text beside a post's text, and the best is its author. */
    author: { marked: 3, named: 3, profile: 3, afterBy: 2, nearName: 1, hasParts: -2, other: -5 },
    /** These are summed likewise. A post has a time of day, which the day that its author joined has not. */
    date: { shown: 2, marked: 1, timeOfDay: 1, unseen: -1.5 },
    /** A signature may name people and days, but some sites call the byline so. */
    inSignature: -2,
    /** An author or a date with this score ends the search. */
    sure: 3,
    /** With fewer letters than this before them, comments have no article to comment on. */
    minLead: 100,
    /** An article of this many letters is its page's subject, however many comments follow. */
    maxLead: 2000,
    /** A shorter one gives way to `minComments` comments that are this many times as long. */
    commentsToLead: 3,
    minComments: 5,
  },

  /** These are summed for each part of an item, and the part with the highest score is its title. */
  title: {
    /** A tenth is subtracted for each heading level, so that `h2` beats `h3`. */
    heading: 4.2,
    /** A class such as "title" or "name" adds this, and one such as "author" or "brand" subtracts it. */
    named: 3,
    link: 2,
    /** A price, a date or a number is seldom what a thing is called. */
    notWords: -4,
    /** A longer text gains up to this much, which it reaches at 40 letters. */
    length: 2,
    /** A text of over 200 letters is a summary. */
    tooLong: -1,
    /** A part gains up to this much if every item has it with a different value. */
    identifies: 5,
  },

  /** These are summed for each link of an item. The best link that is known to be safe becomes the detail link. */
  itemLink: {
    onTitle: 4,
    /** The link has the same address as the title, as the picture's link often does. */
    sameAsTitle: 2,
    /** A link gains up to this much when the item repeats its address. */
    repeated: 2,
    picture: 0.5,
    /** The address lies directly below the list's, as /invoices/7 lies below /invoices. */
    belowList: 7,
    /** A link gains up to this much for the share of items that have it. */
    inEveryItem: 12,
    /** The address contains the number in the item's `id`, as a post's permalink does. */
    ownId: 2,
    /** The most title-like text of a post is its author's name, whose link leads to a profile. */
    profile: -6,
    /** An address that other items have too leads to a category or a seller. */
    shared: -5,
  },

  /** These are added to the share of items that have a value, and the slots with the highest scores become columns. */
  column: {
    /** People most often want a price, a date, a picture or a rating. */
    wanted: 1,
    /** The markup names the value, by a header, a label or a known word. */
    named: 0.6,
    /** A slot gains up to this much if its values differ from row to row. */
    varied: 0.5,
    /** A text such as "$25 a month" should be the price only if there is no bare amount. */
    wordyPrice: -0.7,
    /** A value in fewer items than this is a badge. Old prices and table cells may be rarer. */
    minFillRate: 0.25,
  },

  /** These are summed for each price, date or name on a single-item page. The highest score marks the item's own. */
  shown: {
    /** A value gains up to this much for being near the heading, since recommended items come later. */
    near: 4,
    /** A nearby class or `itemprop` names the value. */
    named: 2,
    /** Structured data agrees. */
    stated: 1,
    /** A price by the heading is likelier than one that is only by a buy button, which may be an accessory's. */
    nearHeading: 1,
    /** Structured data has this price, or the old price beside it. */
    statedPrice: 3,
    /** An old price stands beside it, or a nearby class says "sale" or "now". */
    reduced: 1.5,
    /** Its label calls it a list price or a former one, so it is the price only where there is no other. */
    calledOld: -4,
  },

  /** These are summed for each control. The one with the highest score is Next, if it reaches `minScore`. */
  next: {
    minScore: 5,
    /** A button must earn this by following the list, because filters and long texts have a "Show more" too. */
    afterList: 1,
    /** The link has `rel=next`. That alone is not enough, because blogs also put it on the next post. */
    rel: 4,
    /** The whole label is a phrase such as "Next", "Older posts" or "Load more". */
    words: 4,
    /** A class or an icon is named "next". That alone is not enough, because carousels have them too. */
    name: 3,
    arrow: 2.5,
    /** The link has the same address as the pager's next number. */
    number: 5,
    /** The address is this page's with one number increased, or with a cursor. */
    address: 3,
    /** That number is called "page" and goes up by exactly one. Blogs label such a link "Previous". */
    exact: 2,
    /** The label names a page, and the address differs only by a query that shows no page. */
    samePath: 1,
    inPager: 2,
    /** A link to another path with no page number leads to the next story, and not to the next page. */
    elsewhere: -3,
    /** The control is hidden, or lies in a menu, a sidebar or a carousel. */
    aside: -3,
  },
};
