//! The game as a whole: its title and words, making a campaign of it, and packing the mod.

use cavein_host::GameContent;
use cavein_host::editing::Form;
use egui::{TextEdit, Ui};

use super::context::Context;
use super::form::FormView;
use crate::ui::action::{Action, FilePurpose};

#[derive(Default)]
pub(super) struct Campaign {
    form: FormView,
    new_id: String,
}

impl Campaign {
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Context, game: &GameContent) {
        let gfx = cx.gfx;
        gfx.note(ui, gfx.text("bench.campaign.help"));
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.new_id).char_limit(64).desired_width(170.0);
            let field = ui.add(field.hint_text(gfx.text("bench.campaign.id")));
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            if gfx.small_button(ui, "bench.campaign.make") || is_entered {
                cx.actions.push(Action::CreateCampaign { id: self.new_id.trim().into(), parent: game.id.clone() });
            }
        });
        if cx.writer.is_some() && gfx.small_button(ui, "bench.campaign.pack") {
            cx.actions.push(Action::ChooseFile(FilePurpose::Pack));
        }
        ui.separator();
        self.form.show(ui, cx, &game.id, |writer| Form::of_game(&gfx.pack, gfx.pack.games.get(&game.id)?, writer));
    }
}
