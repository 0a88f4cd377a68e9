//! The mod that edits go to.

use std::path::{Path, PathBuf};

use cavein_host::{Pack, Sources};
use cavein_rules::Message;
use egui::{Label, RichText, Ui};

use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;

/// The last folder named with `--mod`, or opened here.
pub(super) fn folder(sources: &Sources, pack: &Pack) -> Option<PathBuf> {
    let last = sources.named.last().filter(|path| path.is_dir())?;
    Some(pack.mods().iter().rfind(|info| info.folder.starts_with(last)).map_or(last, |info| &info.folder).clone())
}

/// Names it, or offers to open or make one.
pub(super) fn show(ui: &mut Ui, gfx: &Gfx, folder: Option<&Path>, actions: &mut Vec<Action>) {
    if let Some(folder) = folder {
        let text = gfx.say(&Message::new("bench.saving_to").with("folder", folder.display()));
        ui.add(Label::new(RichText::new(text).small().color(gfx.style.faint)).truncate());
        return;
    }
    gfx.note(ui, gfx.text("bench.no_mod"));
    let installed: Vec<_> =
        gfx.pack.mods().iter().filter(|info| info.installed && info.enabled && info.folder.is_dir()).collect();
    let mut labels = vec![gfx.text("bench.make_mod")];
    for info in &installed {
        labels.push(gfx.say(&Message::new("bench.open_mod").with("name", &info.name)));
    }
    match gfx.choice(ui, &labels, Some(0)) {
        Some(0) => actions.push(Action::CreateMod),
        Some(at) => actions.push(Action::EditMod(installed[at - 1].folder.clone())),
        None => {}
    }
}
