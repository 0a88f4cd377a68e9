//! Taking up a new pack after the files have changed.

use cavein_host::Reload;
use cavein_rules::Message;

use super::state::{App, AwaitedGame};
use crate::ui::action::{Destination, TaskResult};

impl App {
    pub(super) fn take_reload(&mut self) {
        if let Some(play) = &self.play {
            self.library.set_game(&play.session.options().game);
        }
        if self.is_running_task() || self.library.poll() != Some(Reload::Loaded) {
            return;
        }
        let earlier = self.gfx.pack.clone();
        let pack = self.library.pack().clone();
        self.gfx.set_pack(pack.clone());
        self.play_sound("notice");
        if let Some(play) = &mut self.play {
            let mut session = play.begin_reload();
            self.run_task("task.replaying", move |progress| {
                let notice = session.adopt_with(pack, progress);
                TaskResult::Reloaded(session, notice)
            });
        } else {
            self.gfx.strings = pack.strings.clone();
            self.notify(&Message::new("reload.done"));
        }
        if let Some(AwaitedGame { options, with_workbench }) = self.awaited.clone()
            && self.gfx.pack.games.get(&options.game).is_some_and(|game| game.check_options(&options).is_ok())
        {
            self.workbench_open = with_workbench;
            self.go(Destination::Start(options));
        }
        // Freeing a pack takes milliseconds, which the frame that shows the change cannot spare.
        std::thread::spawn(move || drop(earlier));
    }
}
