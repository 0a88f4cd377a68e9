//! The row of buttons below the cards.

use cavein_host::content::Command;
use egui::{Align, Layout, Rect, Ui, UiBuilder, vec2};

use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::text::text_width;
use crate::ui::kit::widgets::Button;

pub(super) fn show(
    ui: &mut Ui,
    gfx: &Gfx,
    area: Rect,
    lists_unfinished: bool,
    page: &mut usize,
    pages: usize,
) -> Vec<Action> {
    let mut buttons = Vec::new();
    if lists_unfinished {
        buttons.push((gfx.text("title.unfinished"), Action::ShowUnfinished));
    }
    for command in [Command::Open, Command::Scores, Command::Mods, Command::Settings, Command::Quit] {
        buttons.push((gfx.command_name(command), Action::Command(command)));
    }
    if gfx.pack.edition().is_some() {
        buttons.insert(buttons.len() - 1, (gfx.text("credits.title"), Action::ShowCredits));
    }
    let font = gfx.style.heading(16.0);
    let widths: Vec<f32> =
        buttons.iter().map(|(label, _)| text_width(ui.painter(), label, font.clone()) + 26.0).collect();
    let total: f32 = widths.iter().sum();
    let pager_width = if pages > 1 { 170.0 } else { 0.0 };
    let squeeze = ((area.width() - pager_width) / total).min(1.0);
    let row = Rect::from_center_size(area.center(), vec2(total * squeeze + pager_width, area.height()));
    ui.painter().rect_filled(row.expand2(vec2(12.0, -8.0)).translate(vec2(-4.0, 0.0)), 12.0, gfx.style.panel);

    let mut actions = Vec::new();
    ui.scope_builder(UiBuilder::new().max_rect(row).layout(Layout::left_to_right(Align::Center)), |ui| {
        if pages > 1
            && let Some(turned_to) = gfx.pager(ui, *page, pages, 70.0)
        {
            *page = turned_to;
        }
        for ((label, action), width) in buttons.into_iter().zip(widths) {
            let button = Button { small: true, width: Some(width * squeeze - 8.0), ..Button::new(&label) };
            if button.show(ui, gfx).clicked() {
                actions.push(action);
            }
        }
    });
    actions
}
