//! Saves the game after every change, on a thread of its own, so that quitting or being killed loses nothing.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;

use cavein_host::session::Save;
use cavein_host::store::Home;
use cavein_rules::Message;

/// A save to write, or none to remove the file, and who is waiting to hear that it was done.
type Order = (Option<Save>, Option<Sender<bool>>);

pub(super) struct Autosave {
    orders: Sender<Order>,
    troubles: Receiver<Message>,
    writer: JoinHandle<()>,
    reported: bool,
}

impl Autosave {
    pub(super) fn new(path: PathBuf) -> Self {
        let ((orders, inbox), (report, troubles)) = (mpsc::channel::<Order>(), mpsc::channel());
        let writer = std::thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                // On a slow disk, only the newest is worth writing.
                let (save, waiting) = inbox.try_iter().last().unwrap_or(first);
                let result = match save {
                    Some(save) => Home::autosave(&path, &save),
                    None => std::fs::remove_file(&path).or(Ok(())),
                };
                waiting.into_iter().for_each(|waiting| waiting.send(result.is_ok()).unwrap_or_default());
                let _ = result.map_err(|trouble| report.send(trouble).map(|()| crate::platform::wake()));
            }
        });
        Self { orders, troubles, writer, reported: false }
    }

    pub(super) fn write(&self, save: Save) {
        let _ = self.orders.send((Some(save), None));
    }

    pub(super) fn write_now(&mut self, save: Save) -> bool {
        let (done, wait) = mpsc::channel();
        self.orders.send((Some(save), Some(done))).is_ok() && wait.recv() == Ok(true)
    }

    /// Only the first failure is news.
    pub(super) fn trouble(&mut self) -> Option<Message> {
        self.troubles.try_iter().last().filter(|_| !std::mem::replace(&mut self.reported, true))
    }

    pub(super) fn close(self, last: Option<Save>) {
        let _ = self.orders.send((last, None));
        drop(self.orders);
        let _ = self.writer.join();
    }
}
