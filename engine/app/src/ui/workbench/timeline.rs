//! Scrubbing through a game.

use cavein_host::content::Command;
use cavein_host::session::Timeline;
use cavein_rules::Message;
use egui::Ui;

use crate::ui::action::{Action, FilePurpose};
use crate::ui::kit::gfx::Gfx;

/// Moves listed on each side of the current one.
const NEIGHBOURS: usize = 6;

pub(super) fn show(ui: &mut Ui, gfx: &Gfx, timeline: &Timeline, actions: &mut Vec<Action>) {
    // Stopping where the computer is to move would have it move, and so cut off the rest.
    let stops: Vec<usize> =
        (0..=timeline.end()).filter(|&cursor| timeline.awaits_person(cursor) || cursor == timeline.end()).collect();
    let now = stops.partition_point(|&cursor| cursor < timeline.cursor()).min(stops.len() - 1);
    let mut wanted = now;
    ui.spacing_mut().slider_width = ui.available_width() - 8.0;
    ui.add(egui::Slider::new(&mut wanted, 0..=(stops.len() - 1).max(1)).show_value(false));
    let step = gfx.stepper(
        ui,
        &gfx.say(&Message::new("bench.move_of").with("move", now).with("moves", stops.len() - 1)),
        200.0,
    );
    wanted = wanted.saturating_add_signed(step.unwrap_or(0)).min(stops.len() - 1);
    gfx.note(ui, gfx.text("bench.play_on"));
    let labels = [gfx.command_name(Command::Open), gfx.text("bench.export")];
    match gfx.choice(ui, &labels, None) {
        Some(0) => actions.push(Action::Command(Command::Open)),
        Some(_) => actions.push(Action::ChooseFile(FilePurpose::Export)),
        None => {}
    }
    ui.separator();
    for at in (now.saturating_sub(NEIGHBOURS)..stops.len()).take(2 * NEIGHBOURS + 1) {
        let moves: Vec<&str> = (at.checked_sub(1).map_or(0, |before| stops[before])..stops[at])
            .filter_map(|cursor| timeline.move_from(cursor))
            .map(|recorded| recorded.as_str())
            .collect();
        let label = if at == 0 { gfx.text("bench.the_start") } else { format!("{at}.  {}", moves.join("  →  ")) };
        if ui.selectable_label(at == now, label).clicked() {
            wanted = at;
        }
    }
    if wanted != now {
        actions.push(Action::Seek(stops[wanted]));
    }
}
