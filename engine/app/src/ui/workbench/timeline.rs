//! Scrubbing through a game, and exporting it as a GIF.

use std::path::PathBuf;

use cavein_host::Library;
use cavein_host::content::Command;
use cavein_host::session::Session;
use cavein_rules::Message;
use egui::Ui;

use crate::ui::dialogs::{Dialog, Purpose};

use crate::ui::play::{Intent, Play};
use crate::ui::shell::{Request, Shell};
use crate::ui::studio;

const GIF_SIZE: [u32; 2] = [640, 480];

/// Moves listed on each side of the current one.
const NEIGHBOURS: usize = 6;

pub(crate) fn export(session: &Session, path: PathBuf, shell: &mut Shell) {
    let sources = shell.library.sources().clone();
    let session = session.clone();
    shell.run_task("bench.exporting", move |progress| {
        let failed = |cause: &dyn ToString| {
            Request::Warn(Message::new("file.unwritable").with("file", path.display()).with("cause", cause.to_string()))
        };
        let Some(rewound) = session.rewound() else { return Request::Warn(Message::new("bench.not_repeatable")) };
        let film = match studio::film(Library::open(sources, || {}), rewound, GIF_SIZE, progress) {
            Ok(film) => film,
            Err(error) => return failed(&error),
        };
        // Half a film must not replace a whole one.
        if progress.is_cancelled() {
            return Request::Tell(Message::new("task.cancelled"));
        }
        match cavein_host::write_atomically(&path, &film) {
            Ok(()) => Request::Tell(Message::new("chooser.saved").with("file", path.display())),
            Err(error) => failed(&error),
        }
    });
}

pub(super) fn show(ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
    let (timeline, options) = (play.session.timeline(), play.session.options());
    // Stopping where the computer is to move would have it move, and so cut off the rest.
    let stops: Vec<usize> =
        (0..=timeline.end()).filter(|&cursor| timeline.awaits_person(cursor) || cursor == timeline.end()).collect();
    let now = stops.partition_point(|&cursor| cursor < timeline.cursor()).min(stops.len() - 1);
    let mut wanted = now;
    ui.spacing_mut().slider_width = ui.available_width() - 8.0;
    ui.add(egui::Slider::new(&mut wanted, 0..=(stops.len() - 1).max(1)).show_value(false));
    let step = shell.stepper(
        ui,
        &shell.say(&Message::new("bench.move_of").with("move", now).with("moves", stops.len() - 1)),
        200.0,
    );
    wanted = wanted.saturating_add_signed(step.unwrap_or(0)).min(stops.len() - 1);
    shell.note(ui, shell.text("bench.play_on"));
    let labels = [shell.command_name(Command::Open), shell.text("bench.export")];
    match shell.choice(ui, &labels, None) {
        Some(0) => shell.ask(Request::Command(Command::Open)),
        Some(_) => shell.ask(Request::Show(Dialog::chooser(
            Purpose::Export,
            &format!("{}-{}", options.game, options.seed.0),
            shell,
        ))),
        None => {}
    }
    ui.separator();
    for at in (now.saturating_sub(NEIGHBOURS)..stops.len()).take(2 * NEIGHBOURS + 1) {
        let moves: Vec<&str> = (at.checked_sub(1).map_or(0, |before| stops[before])..stops[at])
            .filter_map(|cursor| timeline.move_from(cursor))
            .map(|recorded| recorded.as_str())
            .collect();
        let label = if at == 0 { shell.text("bench.the_start") } else { format!("{at}.  {}", moves.join("  →  ")) };
        if ui.selectable_label(at == now, label).clicked() {
            wanted = at;
        }
    }
    if wanted != now {
        play.intend(Intent::Seek(stops[wanted]));
    }
}
