// The practice shop's stock. Tests take their right answers from here, never from the pages.

export const SHELVES = {
  Gardening: [
    'A Year of Beans',
    'Compost, Plainly',
    'The Shady Border',
    'Pruning Without Fear',
    'Seeds & Seasons',
    'Small Orchards',
    'What the Frost Left',
    'Balcony Harvests',
    'The Patient Hedge',
    'Weeds Worth Keeping',
    'Moss',
    'Roses for Poor Soil',
    'The Night Garden',
    'Water Once a Week',
    'Bulbs in Pots',
    'Meadow Making',
  ],
  Cooking: [
    'One Pot, Six Nights',
    'Crème & Brûlée',
    'Bread by Hand',
    '家常菜一百道',
    'The "Good Enough" Supper',
    'Pickles of the North',
    'Soup for a Crowd',
    'Домашние пироги',
    'Salt, Then Taste',
    'Breakfast Outdoors',
    'The Lentil Book',
    'Cakes That Travel',
    '+1 for Dinner',
    'Noodles at Midnight',
  ],
  Travel: [
    'Slow Trains South',
    'Islands Without Cars',
    'A Walk Along the Border',
    '-40 and Falling',
    'Ferries of the Baltic',
    'The Last Bus Inland',
    'Cities in the Rain',
    'Huts and High Passes',
    'Rivers by Canoe',
    'Maps That Were Wrong',
  ],
};

const PUBLISHERS = ['Lantern Press', 'Harbour House', 'Three Oaks', 'Paper Kite'];

export const BOOKS = Object.entries(SHELVES)
  .flatMap(([category, titles]) => titles.map((title) => ({ title, category })))
  .map((book, i) => ({
    ...book,
    id: i + 1,
    price: i % 7 === 4 ? null : `€${8 + ((i * 7) % 23)}.${['99', '50', '00'][i % 3]}`,
    stock: i % 7 === 4 ? 'Out of print' : i % 5 === 1 ? 'Only 2 left' : 'In stock',
    isbn: `0${String(140000000 + i * 1234567)}`,
    publisher: PUBLISHERS[i % PUBLISHERS.length],
    pages: String(96 + ((i * 37) % 300)),
    series: i % 3 === 0 ? `${book.category} Classics` : null,
  }));
