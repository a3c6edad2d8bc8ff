export const notices = (person) => person.inWorker(async () => Object.keys(await chrome.notifications.getAll()));

/** Makes it as if the schedules had last been due some days ago. */
export function backdate(days) {
  return new Promise((done) => {
    indexedDB.open('gleaner').onsuccess = ({ target: { result: db } }) => {
      const transaction = db.transaction('watches', 'readwrite');
      const store = transaction.objectStore('watches');
      store.getAll().onsuccess = ({ target }) => {
        for (const watch of target.result) store.put({ ...watch, since: Date.now() - days * 864e5 });
      };
      transaction.oncomplete = () => done(db.close());
    };
  });
}

export async function nextMorning(person) {
  await person.inWorker(backdate, 1);
  await person.inWorker(() => chrome.alarms.create('schedule', { when: Date.now() }));
}
